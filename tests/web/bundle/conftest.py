"""One bundle, in a sub-folder of a plain file server. The page's fixtures lead there."""

import pytest

from benchmarks.hosting import hosting
from revenue.web.bundle.writer import write_bundle
from tests.web.bundle.club import PATH
from tests.web.player import Player


@pytest.fixture(scope="session")
def bundle(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / PATH
    write_bundle(folder, lambda step: None)
    return folder


@pytest.fixture(scope="session")
def link(bundle):
    with hosting(bundle.parents[1]) as host:
        yield host.link + PATH


@pytest.fixture
def newcomer(browser):
    """Someone who has not opened the page yet."""
    with browser.new_context(viewport={"width": 1366, "height": 800}) as context:
        player = Player(context.new_page(), touch=False)
        yield player
        assert not player.faults
