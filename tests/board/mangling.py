"""Hypothesis strategies for JSON that is nearly right, which gets further into a reader."""

import copy

from hypothesis import strategies as st

WORDS = ["", "C8", "A10", "A10-1", "J5-2", "BNR", "7", "P", "57/0", "584/1", "8,8", "tokens", "id"]

ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.sampled_from(WORDS),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(WORDS), inner),
    max_leaves=5,
)


def _slots(data):
    if isinstance(data, dict | list):
        for key in list(data) if isinstance(data, dict) else range(len(data)):
            yield data, key
            yield from _slots(data[key])


@st.composite
def mangled(draw, sample):
    """`sample` with a few values replaced, keys renamed or entries dropped."""
    root = [copy.deepcopy(sample)]
    for _ in range(draw(st.integers(0, 3))):
        parent, key = draw(st.sampled_from(list(_slots(root))))
        change = draw(st.sampled_from(["replace", "replace", "rename", "drop"]))
        if change == "rename" and isinstance(parent, dict):
            parent[draw(st.sampled_from(WORDS) | st.text())] = parent.pop(key)
        elif change == "drop" and parent is not root:
            del parent[key]
        else:
            parent[key] = draw(ANY_JSON)
    return root[0]
