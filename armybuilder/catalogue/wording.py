"""How a player would put the names that a set of data's authors chose for their own use."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

_LAST = 1_000
_RESTRICTED = re.compile(r"(.+?) - (.+?)(?: units?)?( only)?", re.IGNORECASE)


class Role(NamedTuple):
    name: str
    restriction: str  # "takes only Assault Squads"
    rank: int

    @property
    def is_known(self) -> bool:
        return self.rank != _LAST


class Wording:
    """Each of `names` is a pattern and its replacement, in which `short` forms are spelt out."""

    def __init__(
        self,
        names: Sequence[Sequence[str]] = (),
        short: Mapping[str, str] | None = None,
        roles: Sequence[str] = (),
    ) -> None:
        self._changes = [(re.compile(pattern), new) for pattern, new in names]
        self._short = short or {}
        self._roles = {_letters(role): Role(role, "", rank) for rank, role in enumerate(roles)}
        self._shown: dict[str, str] = {}

    def shown(self, written: str) -> str:
        """Empty for a mere marker, which is never worth naming."""
        if not self._changes:
            return written
        if (name := self._shown.get(written)) is None:
            name = written
            for pattern, new in self._changes:
                if found := pattern.search(name):
                    parts = (self._short.get(part, part) for part in found.groups(""))
                    name = name[: found.start()] + new.format(*parts) + name[found.end() :]
            self._shown[written] = name
        return name

    def role(self, category: str) -> Role:
        """ "Troops - Assault Squads Only" is Troops. What is no known role comes after them all."""
        if known := self._roles.get(_letters(category)):
            return known
        found = _RESTRICTED.fullmatch(category)
        if found and (known := self._roles.get(_letters(found[1]))):
            kept = f"takes only {found[2]}" if found[3] else f"is reserved ({found[2]})"
            return known._replace(restriction=kept)
        return Role(self.shown(category) or category, "", _LAST)


def _letters(name: str) -> str:
    return re.sub(r"\W", "", name.casefold())


AS_WRITTEN = Wording()
