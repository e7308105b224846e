"""The worked lists of tests/cases/militia, and lists written as text."""

import json
import re
from functools import cache
from pathlib import Path

from armybuilder.formats.text.dialects import split
from armybuilder.formats.text.reading import read_draft
from armybuilder.sources.datasheets.loading import load_bundled

FOLDER = Path(__file__).parent / "cases" / "militia"
CASES = sorted(path.stem for path in FOLDER.glob("*.txt"))
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))

bundled = cache(load_bundled)


def case_path(name):
    return FOLDER / f"{name}.txt"


def case_text(name):
    return case_path(name).read_text(encoding="utf-8")


def draft_of(text, catalogue=None):
    return read_draft(split(text), catalogue or bundled())


def report_of(text, catalogue=None):
    draft = draft_of(text, catalogue)
    assert not draft.doubts, [f"line {doubt.line}: {doubt}" for doubt in draft.doubts]
    return draft.report


def outlined(compact):
    """ "A{B; C}" as a text list, with B and C indented under A."""
    lines, depth = [], 0
    for part in map(str.strip, re.split(r"([{};])", compact)):
        depth += (part == "{") - (part == "}")
        if part not in "{};":
            lines.append("  " * depth + part)
    return "\n".join(lines)


def case_report(name):
    return report_of(case_text(name))
