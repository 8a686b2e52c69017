"""What the manual of a release showed keeps working. A line that goes needs an upgrade step."""

from pathlib import Path

from tests.released import surface


def missing(name, found):
    released = (Path(__file__).parent / "surface" / f"{name}.txt").read_text(encoding="utf-8")
    return sorted(set(released.splitlines()) - set(found))


def test_released_names_and_signatures_remain():
    assert missing("library", surface.library()) == []


def test_released_commands_and_flags_remain():
    assert missing("commands", surface.commands()) == []


def test_released_json_keys_remain(cli, tmp_path):
    assert missing("json", surface.printed_keys(cli, tmp_path)) == []


def test_released_routes_remain():
    assert missing("routes", surface.route_keys()) == []
