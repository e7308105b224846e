"""import-linter keeps other packages from the engine's modules, and this from its attributes."""

import ast
from pathlib import Path

import armybuilder

PACKAGE = Path(armybuilder.__file__).parent


def test_no_other_package_reaches_for_the_evaluated_tree():
    reaching = [
        f"{path.relative_to(PACKAGE)}:{node.lineno}"
        for path in PACKAGE.rglob("*.py")
        if not path.is_relative_to(PACKAGE / "engine")
        and ".tree" in (text := path.read_text("utf-8"))
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Attribute) and node.attr == "tree"
        if ast.unparse(node.value) != "self"
    ]
    assert reaching == []
