from dataclasses import replace

from revenue import Run, check, solve
from revenue.routes.explain import explain_items, itemise
from tests.routes.track_builder import build, run_of, verdict_on

LINE = "A6 B7 C8 D7 D5 E4 F3 G2"
POSITION = build(LINE, trains="4,5,P", tokens="C8,D7")


def test_every_part_of_the_total_is_itemised():
    run = verdict_on(POSITION, f"4: {LINE}", pullman="A6").run
    assert explain_items(itemise(POSITION, run, "BNR"), "proved best").splitlines() == [
        "  4-train   London 70 + Lille 10 + Brussels 30 + Cologne 30 + Utrecht 10",
        "              + Bremen 10 + Hamburg 50 + red-to-red bonus 40 = 250",
        f"            track: {LINE}",
        "  5-train   does not run",
        "  Pullman   London again = 70",
        "  Total     320, proved best",
        "  Dividend  32 a share in full; 16 a share in half, keeping 160",
    ]


def test_a_run_s_items_give_each_way_to_share_its_revenue():
    items = itemise(POSITION, verdict_on(POSITION, "4: A6 B7 C8").run, "BNR")
    assert (items.total, items.idle) == (110, ("5", "P"))
    assert items.to_dict()["dividend"] == {"full": 11, "half": 6, "kept": 50}
    assert replace(items, company="2").dividend == {"owner": 55, "kept": 55}


def test_a_run_that_beats_an_unfinished_search_is_the_best_known():
    report = check(POSITION, run_of("4: A6 B7 C8"))
    assert (report.best, report.optimal) == (solve(POSITION).revenue, True)
    hurried = replace(report, result=replace(report.result, run=Run(), revenue=0))
    assert (hurried.best, hurried.gap, hurried.optimal) == (110, 0, False)
    assert hurried.to_dict()["best_run"] == report.run.to_dict()
    assert "not proved best" in str(hurried)
