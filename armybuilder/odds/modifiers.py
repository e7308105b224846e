"""The IM, AM and SM columns of a melee weapon, worked into its wielder's characteristics."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from armybuilder.odds.tables import bundled_tables

# Each column, with the characteristic that it applies to, as [columns] names them.
MODIFIED = {
    "initiative_modifier": "initiative",
    "attacks_modifier": "attacks",
    "strength_modifier": "melee_strength",
}
_COLUMN = re.compile(r"(?P<sign>[-+x]?)(?P<number>[0-9]{1,2})(?:\+d(?P<die>[36]))?|d(?P<lone>[36])")


class Modifier(NamedTuple):
    times: int = 1  # 0 for a bare number, which replaces the wielder's value
    plus: int = 0
    die: int = 0  # the sides of a die that is added

    def applied(self, own: int, own_bonus: int = 0, bonus: int = 0) -> int:
        """Without the die. A bonus to the wielder's own value is lost under a bare number."""
        return max(0, own * self.times + self.plus + bonus + (own_bonus if self.times else 0))


@lru_cache(maxsize=256)
def modifier(column: str) -> Modifier | None:
    """Reads I, +1, -3, x2, 6 and 6+D3; None for anything else."""
    text = column.replace(" ", "").replace("×", "x").replace("–", "-").casefold()
    if len(text) == 1 and text.isalpha():
        return Modifier()
    if not (found := _COLUMN.fullmatch(text)):
        return None
    number, die = int(found["number"] or 0), int(found["die"] or found["lone"] or 0)
    if found["sign"] == "x":
        return Modifier(number, 0, die)
    return Modifier(int(bool(found["sign"])), -number if found["sign"] == "-" else number, die)


def worked_in(weapon: Mapping[str, str], wielder: Mapping[str, str]) -> dict[str, str]:
    """A weapon's stats by heading, with the values that this model fights at in IM, AM and SM.
    Whatever is not a plain sum stays as it is printed.
    """
    columns = bundled_tables()["columns"]
    final = dict(weapon)
    for column, characteristic in MODIFIED.items():
        heading, own = columns[column][0], wielder.get(columns[characteristic][0], "").strip()
        change = modifier(weapon.get(heading, ""))
        if change and not change.die and own.isdecimal():
            final[heading] = str(change.applied(int(own)))
    return final


def final_headings(weapon: Mapping[str, str], wielder: Mapping[str, str]) -> dict[str, str]:
    """What the columns become once `worked_in` has left none to add up: {"IM": "I", ...}."""
    columns = bundled_tables()["columns"]
    headings = {columns[column][0]: columns[own][0] for column, own in MODIFIED.items()}
    known = (wielder.get(own, "").strip().isdecimal() for own in headings.values())
    changes = [modifier(weapon.get(heading, "")) for heading in headings]
    plain = all(change and not (change.die and change.times) for change in changes)
    return headings if plain and all(known) else {}
