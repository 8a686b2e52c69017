"""The best run of a position."""

from revenue.web import runs
from revenue.web.dispatch import MAX_POSITION_BYTES

MAX_BYTES = MAX_POSITION_BYTES
answer = runs.solve_answer
