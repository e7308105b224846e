"""The `Key: value` lines at the top of a text list."""

import re

from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.catalogue.numbers import Number
from armybuilder.formats.text.menu import Menu
from armybuilder.formats.text.outline import FACTION, LIMIT, NAME, Line, note_in, only
from armybuilder.formats.text.phrases import fold, parse_amount, split_remark

NOTHING = "none"

_OTHER_LIMIT = re.compile(rf"{LIMIT} \((.+)\)")
_BETWEEN_CHOICES = re.compile(r"[,;]")


class Header:
    """Settings, which only the data knows, are left in `body` with the detachments."""

    def __init__(self, title: list[Line], top: list[Line]) -> None:
        named, top = only(top, NAME)
        self._limit, top = only(top, LIMIT)
        self.faction, top = only(top, FACTION)
        self.note, top = note_in(top)
        self._other_limits = [line for line in top if _OTHER_LIMIT.fullmatch(line.key)]
        self.body = [line for line in top if not _OTHER_LIMIT.fullmatch(line.key)]
        self.name: str | None = None
        self.claimed: Number | None = None
        if named or title:
            self.name, self.claimed = split_remark(named.value if named else title[0].text)
        self.remarks = tuple(
            f"Line {line.number}, {line.quoted}, was taken as a title."
            for line in title[not named :]
        )

    def limits(self, catalogue: Catalogue) -> tuple[tuple[str, Number], ...]:
        lines = {catalogue.points: self._limit} if self._limit else {}
        keys = {f"{LIMIT} ({fold(cost.name)})": cost.id for cost in catalogue.cost_types.values()}
        for line in self._other_limits:
            if line.key not in keys:
                raise line.fault(f"{line.quoted} limits a cost that this data does not have")
            lines[keys[line.key]] = line
        found = ((cost, _limit(line)) for cost, line in lines.items())
        return tuple(sorted((cost, limit) for cost, limit in found if limit is not None))


def setting_line(line: Line, menu: Menu) -> Line | None:
    """ "Provenance: A, B" as the setting's line with A and B under it."""
    if not line.key:
        return None
    # The first word is enough for a setting such as "Provenances of War".
    key = line.key.removesuffix("s")
    short = (name for name in menu.by_name if name.partition(" ")[0].removesuffix("s") == key)
    for name in (line.key, *short):
        for setting in menu.find(name, ""):
            if setting.entry.setting:
                choices = (Line(line.number, each) for each in _choices(line.value, setting.menu))
                return Line(line.number, f"1x {name}", children=[*choices, *line.children])
    return None


def _choices(value: str, menu: Menu) -> list[str]:
    if fold(value) in menu.by_name:
        return [value]
    if fold(value) == NOTHING:
        return []
    return [each.strip() for each in _BETWEEN_CHOICES.split(value) if each.strip()]


def _limit(line: Line) -> Number | None:
    if fold(line.value) in ("", NOTHING):
        return None
    limit = parse_amount(line.value)
    if limit is None or limit < 0:
        raise line.fault(f'{line.quoted} should give a number, as in "Limit: 3000"')
    return limit
