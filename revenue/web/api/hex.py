"""The tiles and cities of one hex."""

from revenue.web import editing
from revenue.web.dispatch import MAX_POSITION_BYTES

MAX_BYTES = MAX_POSITION_BYTES
answer = editing.choices
