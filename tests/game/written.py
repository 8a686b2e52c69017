"""The table that the manual shows, and a small early one."""

import re

from tests.support import ROOT

MANUAL = (ROOT / "docs/table.md").read_text("utf-8")
LATE = re.search(r"```table\n(.*?)```", MANUAL, re.S)[1]

EARLY = """
round: OR 2.1
priority: Bo
pool trains: 12x2
player Ann: cash 100, BNR 40%, minors 1 7
player Bo: cash 50, BNR 20%, minors 10
BNR: price 90 row 4, cash 300, treasury 40%, trains 3 2, tokens Brussels
minor 1: cash 20, trains 2
minor 7: cash 0
minor 10: cash 35, trains 2
tiles: C8 201/2, C6 4/0, J5 581/1
"""
