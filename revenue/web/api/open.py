"""What a player's file holds."""

from revenue.web import documents

answer = documents.recognise
