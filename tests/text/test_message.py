import pickle

from revenue import IllegalAction
from revenue.board import hexes, rules  # noqa: F401 (they word places and companies)
from revenue.text import BOX, Message, joined, worded


def test_only_typed_parts_change_with_the_labels():
    message = Message("{} has {:company} and {:company} in {:place}", "DR {A10}", "DR", "3", "A10")
    assert str(message) == "DR {A10} has DR and minor 3 in Paris (A10)"
    assert worded(message, BOX) == "DR {A10} has NS and minor 3 in Paris (J1)"


def test_an_error_keeps_its_parts_even_between_processes():
    error = IllegalAction("8.1", Message("say {}", joined(" or ", ["A10-0", "C8"], "hex")))
    error = pickle.loads(pickle.dumps(error))
    assert error.message == "say A10-0 or C8"
    assert worded(error, BOX) == "say J1-0 or H3 (rule 8.1)"
