import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from revenue.errors import InputError, quote, within
from revenue.storage.files import MAX_FILE_BYTES
from revenue.storage.reading import MAX_NESTING, parse_json, read_number, read_word, suggestion
from revenue.text import printable
from tests.board.mangling import ANY_JSON


def test_comments_and_trailing_commas_are_allowed_outside_text():
    text = '\ufeff{"a": [1, 2,], // one\r\n /* two\n */ "b":\xa0"#57 // /* ,]", # three\n}'
    assert parse_json(text) == {"a": [1, 2], "b": "#57 // /* ,]"}


def test_a_markdown_fence_is_skipped():
    assert parse_json('```json\n["```"]\n```\n') == ["```"]
    assert parse_json('```json {"a": 1}```') == {"a": 1}


def test_a_comment_ends_at_any_line_end():
    assert parse_json("[1, // one\r2, # two\r\n3]") == [1, 2, 3]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("// nothing\n", "is empty"),
        ('/* a\n b */ {"a" 1}', "line 2, column 12: not valid JSON: expecting ':'"),
        ("{'a': 1}", "straight double quotes"),
        ("{“a”: 1}", "straight double quotes"),
        ("[,]", "not valid JSON"),
        ("{} /* open", "more text follows its end"),
        ('{"a": [{"b": 1, "c": 2, "b": 3}]}', r"a\[0\]: the key 'b' is given twice"),
        ("[" * (MAX_NESTING + 1) + "1" + "]" * (MAX_NESTING + 1), "limit of 32 levels"),
        ('{"at": "12:30", "at": "14:00"}', "the key 'at' is given twice"),
        ('{"a": 1, "\\u0061": 2}', "the key 'a' is given twice"),
        ('{"a": 1, "a": "\\u002c"}', "the key 'a' is given twice"),
        ('{"a": [], "b": "[]", "a": {}}', "the key 'a' is given twice"),
        ("[" * 10**6, "limit of 32 levels"),
        ("9" * 10**4, "thousands of digits"),
        (" " * (MAX_FILE_BYTES + 1), "limit of 16 MB"),
        ("[" + "[]," * 500_000 + "1]", "limit of 1,000,000 values"),
        ("/**/" * 100_001 + "1", "limit of 100,000 comments"),
        ("\xa0 " * 1_000_001 + "1", "limit of 1,000,000 no-break spaces"),
        ("/* Köln 😀 */ {1}", "line 1, column 15"),
    ],
    ids=range(20),
)
def test_refuses_with_the_place_and_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        parse_json(text)


@given(ANY_JSON)
def test_extras_change_nothing(data):
    text = json.dumps([data], indent=1)
    assert json.dumps(parse_json(text[:-2] + ", // end\n]"), indent=1) == text


@given(st.text() | st.text('{}[]",:/*#\\\n a1'))
def test_any_text_is_json_or_an_input_error(text):
    with suppress(InputError):
        parsed = json.dumps(parse_json(text))
        assert json.dumps(parse_json(parsed)) == parsed


def test_numbers_and_words_stand_for_each_other():
    assert [read_number(value, "") for value in (5, 5.0, " 5 ", "5.0")] == [5] * 4
    assert [read_word(value, "") for value in (5, 5.0, " a \t b ")] == ["5", "5", "a b"]


@pytest.mark.parametrize(
    "value", [True, -1, 1.5, "1,000", "1.000", float("nan"), 10**400, [], None]
)
def test_what_is_no_whole_number_is_refused(value):
    with pytest.raises(InputError, match="claim: expected a whole number"):
        read_number(value, "claim")


def test_suggestions_give_near_misses_or_else_the_choices():
    assert suggestion("tils", ["tiles", "phase"]) == "; did you mean tiles?"
    assert suggestion("x", ["tiles", "phase"]) == "; choose from tiles, phase"


def test_messages_keep_a_users_text_short_and_harmless():
    assert printable("a\x1b[2J\n") == "a\\x1b[2J\\n"
    assert len(quote("x" * 1000)) == 42


def test_places_nest():
    with pytest.raises(InputError) as caught, within("file"), within("line 2"):
        raise InputError("wrong", "phase")
    assert str(caught.value) == "file: line 2: phase: wrong"
