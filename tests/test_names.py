"""One name means one thing, so that a reader need not look at the imports to know which."""

import ast
import re
from collections import defaultdict

import revenue
from tests.support import ROOT

TREES = {
    path.relative_to(ROOT).as_posix(): ast.parse(path.read_text(encoding="utf-8"))
    for path in (ROOT / "revenue").rglob("*.py")
}
# The same thing for two back ends, or for code on two sides of a wall between imports.
ONE_MEANING = {"capital", "engines", "opposite", "search"}
# Members that serve the package itself, as their classes say.
INTERNAL = {
    "Game": {"state", "last_move", "runs"},
    "Played": {"before", "move", "after"},
    "Position": {"centres"},
}


def homes(kind):
    """The files that define each name at their top level, unless it is private to them."""
    found = defaultdict(set)
    for path, tree in TREES.items():
        for node in tree.body:
            if isinstance(node, kind) and not node.name.startswith("_"):
                found[node.name].add(path)
    return found


def shared(found):
    return {name: sorted(paths) for name, paths in found.items() if len(paths) > 1}


def test_no_two_classes_share_a_name():
    assert shared(homes(ast.ClassDef)) == {}


def test_no_other_function_has_the_name_of_a_public_one():
    assert shared(homes(ast.FunctionDef)).keys() & set(revenue.__all__) == set()


def test_a_function_that_is_imported_by_its_bare_name_is_always_the_same_one():
    """One that is called with its module, as `shares.count` is, may share its name."""
    functions, sources = homes(ast.FunctionDef), defaultdict(set)
    for tree in TREES.values():
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom):
                path = f"{node.module.replace('.', '/')}.py"
                for alias in node.names:
                    if path in functions.get(alias.name, ()):
                        sources[alias.name].add(path)
    assert shared(sources).keys() - ONE_MEANING == set()


def test_every_type_that_a_public_name_gives_is_exported():
    nodes = {node.name: node for tree in TREES.values() for node in tree.body if is_class(node)}
    functions = (n for tree in TREES.values() for n in tree.body if isinstance(n, ast.FunctionDef))
    given = [node.returns for node in functions if node.name in revenue.__all__]
    for name in nodes.keys() & revenue.__all__:
        given += [kind for member, kind in members(nodes[name], nodes) if is_public(name, member)]
    named = {word for kind in given for word in re.findall(r"\w+", ast.unparse(kind))}
    assert {"Result", "Route", "PlayerView"} <= named
    assert named & nodes.keys() - {*revenue.__all__, *dir(revenue.actions)} == set()


def is_class(node):
    return isinstance(node, ast.ClassDef) and not node.name.startswith("_")


def is_public(owner, member):
    return not member.startswith("_") and member not in INTERNAL.get(owner, ())


def members(node, nodes):
    """The name and the type of each field, property and method, also those that are inherited."""
    for part in node.body:
        if isinstance(part, ast.FunctionDef):
            yield part.name, part.returns
        elif isinstance(part, ast.AnnAssign):
            yield part.target.id, part.annotation
    for base in nodes.keys() & map(ast.unparse, node.bases):
        yield from members(nodes[base], nodes)
