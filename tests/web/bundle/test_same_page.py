"""Tests of the served page, which here get the bundle as their `link`."""

from tests.web.test_page_board import (  # noqa: F401
    test_a_bad_file_or_edit_is_explained_and_changes_nothing,
    test_a_brown_tile_goes_down_directly_and_the_board_is_saved,
    test_two_tabs_edit_one_board,
)
from tests.web.test_page_games import (  # noqa: F401
    test_a_reserved_hex_and_a_trade_need_consent,
    test_the_game_in_play_can_be_reviewed,
)
from tests.web.test_page_plans import test_a_tap_sends_the_plan_to_a_place  # noqa: F401
from tests.web.test_page_subject import (  # noqa: F401
    test_a_legal_line_is_played_for_real_and_redo_outlasts_a_reload,
    test_a_tried_tile_has_its_clicks_and_advice_knows_the_step,
)
from tests.web.test_page_table import (  # noqa: F401
    test_a_player_keeps_a_name_that_looks_like_a_corporation_s,
)
