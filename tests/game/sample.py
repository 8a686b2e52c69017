"""A saved game of format version 1, and a way to damage parsed JSON at random."""

from copy import deepcopy
from pathlib import Path

from hypothesis import strategies as st

SAMPLE = Path(__file__).with_name("version-1.json")

_VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.integers(0, 9)
    | st.floats()
    | st.text(max_size=8)
    | st.sampled_from(["\ud800", "pass", "undo", "run", "BNR", "BNR_0", "7", "C8", "P-0", "8-0"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=4,
)


@st.composite
def damaged(draw, original):
    """The data with one value, at any depth, replaced or removed."""
    data = parent = deepcopy(original)
    key = "actions" if draw(st.integers(0, 3)) else draw(st.sampled_from(list(data)))
    while parent[key] and isinstance(parent[key], dict | list) and draw(st.integers(0, 7)):
        parent = parent[key]
        key = draw(
            st.sampled_from(list(parent) if isinstance(parent, dict) else range(len(parent)))
        )
    if draw(st.integers(0, 3)):
        parent[key] = draw(_VALUES)
    else:
        del parent[key]
    return data
