"""Parts a typed line that says several things: "Troops: Tactical Squad in a Rhino"."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from armybuilder.catalogue.catalogue import Faction
from armybuilder.formats.text.items import first_item
from armybuilder.formats.text.lines import Line
from armybuilder.formats.text.names import Fit
from armybuilder.formats.text.roots import find_root, fits_unit
from armybuilder.formats.text.vocabulary import names_in

_JOINT = re.compile(r'".*"|\([^()]*\)|\[[^\]]*\]|(,? (?:and|&|\+|plus|in) (?:an? )?|[,;] )', re.I)
_MOST_JOINTS = 24  # More are prose, and trying each would be slow.


def parted(line: Line, faction: Faction, is_heading: Callable[[str], bool]) -> list[Line]:
    """A line for the heading before its colon, and one for each unit. Mostly the line itself."""
    heading = line.text.partition(":")[0]
    has_heading = bool(line.value) and is_heading(heading)
    texts = _units(line, line.value if has_heading else line.text, faction)
    texts = [heading, *texts] if has_heading and texts else texts
    if len(texts) < 2:
        return [line]
    parts = [replace(line, text=text, after_blank=True) for text in texts]
    for part, following in pairwise(parts):
        part.following = following
    return parts


def _units(line: Line, text: str, faction: Faction) -> list[str]:
    """Words start another unit only if the one before has nothing like them. Empty if no unit."""
    joints = [found for found in _JOINT.finditer(text) if found[1]]
    if len(joints) > _MOST_JOINTS or (not joints and text == line.text):
        return []
    joints = [joint for joint in joints if not _is_within_name(joint, joints, faction)]
    ends = [*(joint.start() for joint in joints), len(text)]
    unit = find_root(Line(line.number, text[: ends[0]]), faction, Fit.PART)
    if unit is None or unit.is_setting:
        return []
    texts, start = [], 0
    for joint, end in zip(joints, ends[1:], strict=True):
        piece = Line(line.number, text[joint.end() : end])
        if fits_unit(piece, unit, Fit.EXACT) or not (other := find_root(piece, faction, Fit.PART)):
            continue
        if other.fit is Fit.EXACT or not fits_unit(piece, unit, Fit.SLIP):
            texts.append(text[start : joint.start()])
            unit, start = other, joint.end()
    return [*texts, text[start:]]


def _is_within_name(joint: re.Match[str], joints: list[re.Match[str]], faction: Faction) -> bool:
    """As in "Praetor in Terminator Armour"."""
    if joint[1][0] != " ":
        return False
    start = max((each.end() for each in joints if each.end() <= joint.start()), default=0)
    names, rest = names_in(faction), Line(0, joint.string[start:])
    name = first_item(rest, lambda text: bool(names.exactly(text))).name
    return joint[1] in name and bool(names.find(name, Fit.PART).values)
