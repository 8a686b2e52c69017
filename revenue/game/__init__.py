"""The rules engine: a whole game of 18EU. Numbers throughout cite docs/rules.md."""

from revenue.game import actions as actions  # public as `revenue.actions`
