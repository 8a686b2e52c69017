"""What axe-core finds on the page as it stands, in the dark theme and in the light one."""

import os
from pathlib import Path

import pytest

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"

# The map's picture is hidden from readers anyway, and its 2,000 shapes would make axe slow.
_AXE = """async () => {
  const hidden = document.querySelectorAll(".pane > svg [aria-hidden=true]");
  const places = [...hidden].map((node) => [node, node.parentNode, node.nextSibling]);
  for (const node of hidden) node.remove();
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
  for (const [node, parent, next] of places.reverse()) parent.insertBefore(node, next);
  return violations;
}"""


def serious_faults(player):
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("axe-core comes with `npm ci`")
    if not player.page.evaluate("'axe' in window"):
        player.page.evaluate(AXE.read_text(encoding="utf-8"))
    faults = []
    for scheme in ("dark", "light"):
        player.page.emulate_media(color_scheme=scheme)
        grave = [v for v in player.page.evaluate(_AXE) if v["impact"] in ("serious", "critical")]
        faults += [f"{scheme} {v['id']}: {n['html'][:150]}" for v in grave for n in v["nodes"]]
    return faults
