"""A preset under an older revision of the rules."""

from revenue.game.presets import REVISION, ruleset


def test_an_older_revision_turns_switches_off_and_the_newest_turns_them_on_again():
    today = ruleset("18xx.games", ["extra_four_train"])
    first = today.at_revision(1)
    assert today.again_after_pool_share and not first.again_after_pool_share
    assert first.options == today.options and first.at_revision(REVISION) == today
