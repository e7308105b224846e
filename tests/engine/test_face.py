"""import-linter keeps other packages from the engine's modules, and this from its attributes."""

import ast
from pathlib import Path

import armybuilder

PACKAGE = Path(armybuilder.__file__).parent


def reaching_for(attribute, outside):
    return [
        f"{path.relative_to(PACKAGE)}:{node.lineno}"
        for path in PACKAGE.rglob("*.py")
        if not any(path.is_relative_to(PACKAGE / folder) for folder in outside)
        and f".{attribute}" in (text := path.read_text("utf-8"))
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Attribute) and node.attr == attribute
        if ast.unparse(node.value) != "self"
    ]


def test_no_other_package_reaches_for_the_evaluated_tree():
    assert reaching_for("tree", outside=["engine"]) == []


def test_only_the_formats_take_nodes_from_the_engines_queries():
    assert reaching_for("node", outside=["engine", "formats"]) == []
