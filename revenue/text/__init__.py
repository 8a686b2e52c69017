"""Facts first, words last: messages with typed parts, and the labels that they are worded in."""

from revenue.text.escaping import printable
from revenue.text.labels import BOX, OURS, LabelSet, coordinate, in_use, short_name, using
from revenue.text.message import Message, Words, and_text, capital, joined, one_of, part, worded
