"""The node counts that `bench --speed` prints. Only a change to the search may change them."""

import pytest

from tests.support import SUITES


@pytest.mark.parametrize(("name", "nodes"), [("dense", 213870), ("real", 111598)])
def test_the_signature_of_the_search(cli, name, nodes):
    shown = cli("bench", "--speed", "--backend", "numba", SUITES / f"{name}.jsonl")
    assert f"Signature of numba: {nodes}\n" in shown.out
