"""Runs the page's scripts in Node, for the logic that needs no screen."""

import json
import os
import shutil
import subprocess
from functools import cache
from pathlib import Path

import pytest

import revenue.web
from revenue.web.api.start import facts

PAGE = (Path(revenue.web.__file__).parent / "page").as_uri()

_PROGRAM = """
globalThis.addEventListener = () => {};
globalThis.document = { documentElement: { dataset: {} } };
const given = JSON.parse((await import("node:fs")).readFileSync(0, "utf-8"));
const page = (path) => import(`${given.page}/${path}.js`);
const facts = Object.assign((await page("core/facts")).facts, given.facts);
const data = given.data;
console.log(JSON.stringify(await (async () => { BODY })()));
"""

_facts = cache(facts)


def in_node(body, **data):
    """What `body` returns. It sees `facts` and `data`, and imports with `await page(path)`."""
    node = shutil.which("node")
    if node is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Node is not on PATH")
    done = subprocess.run(
        [node, "--input-type=module", "--eval", _PROGRAM.replace("BODY", body)],
        input=json.dumps({"page": PAGE, "facts": _facts(), "data": data}),
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
