"""The miniatures that a player owns. No verdict rests on them."""

from dataclasses import dataclass, replace
from functools import cached_property

from armybuilder.catalogue.event import name_key
from armybuilder.files.errors import InputError


@dataclass(frozen=True, eq=False)
class Kind:
    """Two are the same whatever their capitals, their punctuation or the order of the weapons."""

    name: str
    weapons: tuple[str, ...] = ()  # Those that the player chose, so none for a standard model.

    @cached_property
    def key(self) -> tuple[str, tuple[str, ...]]:
        weapons = (name_key(each.replace("×", "x")) for each in self.weapons)
        return name_key(self.name), tuple(sorted(weapons))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Kind) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    def __str__(self) -> str:
        return f"{self.name} with {', '.join(self.weapons)}" if self.weapons else self.name


@dataclass(frozen=True, slots=True)
class Batch:
    """So many of one kind. No more are painted than built, nor built than owned."""

    kind: Kind
    owned: int
    built: int
    painted: int = 0
    unit: str = ""  # Under which the Add pane counts them; without it, any unit with that model.
    any_weapons: bool = False  # Magnetised, or good enough for whatever the list says.

    def serves(self, kind: Kind) -> bool:
        return self.kind.key[0] == kind.key[0] if self.any_weapons else self.kind == kind

    def with_count(self, which: str, count: int) -> "Batch":
        """Sets "owned", "built" or "painted", and the others give way. All built stays so."""
        owned, built, painted = self.owned, self.built, self.painted
        if which == "owned":
            owned, built = count, count if built == owned else min(built, count)
        elif which == "built":
            owned, built = max(owned, count), count
        else:
            owned, built, painted = max(owned, count), max(built, count), count
        return replace(self, owned=owned, built=built, painted=min(painted, built))


Collection = tuple[Batch, ...]


def with_batch(collection: Collection, old: Batch, new: Batch | None) -> Collection:
    """Without `new`, `old` is removed. Raises InputError."""
    if old not in collection:
        raise InputError(f"Another program has just changed {old.kind}. Look again.")
    at = collection.index(old)
    return (*collection[:at], *filter(None, [new]), *collection[at + 1 :])
