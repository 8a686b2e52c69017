import csv
import io

from hypothesis import given
from hypothesis import strategies as st

from revenue.text.columns import columns_text, csv_line, csv_text


def test_csv_keeps_numbers_and_disarms_formulas():
    rows = [{"name": "=1+1", "lost": -10, "proved": True}, {"name": 'Ann, "A"'}]
    assert csv_text(rows, ["name", "lost", "proved"]) == (
        'name,lost,proved\n\'=1+1,-10,true\n"Ann, ""A""",,\n'
    )


@given(st.text(alphabet='=+-@ \t\r\n;,"a', min_size=1))
def test_no_text_becomes_a_formula(text):
    line = csv_line(["first", text])
    ((_, cell),) = csv.reader(io.StringIO(line))
    (by_semicolon,) = csv.reader(io.StringIO(line), delimiter=";")
    assert not any(c.lstrip().startswith(tuple("=+-@")) for c in [cell, *by_semicolon])


def test_a_table_lines_up_and_holds_no_control_codes():
    rows = [{"name": "東京", "best": 1200}, {"name": "\x1b[2J", "best": None}]
    assert columns_text(rows, ["name", "best"]).splitlines() == [
        "name     best",
        "-------  ----",
        "東京     1200",
        "\\x1b[2J",
    ]
