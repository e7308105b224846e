"""What the player has unfolded, which outlasts every edit."""

from msgspec import Struct, field

from armybuilder.present.sheet.lines import Key, Path


class Folds(Struct):
    """What is unfolded on one unit's sheet. Each is settled when first seen, so that no edit
    folds a list away from under the player.
    """

    opened: dict[Key, bool] = field(default_factory=dict)
    # Options that a folded list has shown stay in it once given up, and so keep the focus.
    shown: set[Path] = field(default_factory=set)
    # Likewise those that an edit has left with nothing more to decide.
    offered: set[Path] = field(default_factory=set)
    # Whether a list of so many options has guns to compare, which is slow to find out.
    comparable: dict[tuple[Path, int], bool] = field(default_factory=dict)
    show_hidden: bool = False

    def copy(self) -> "Folds":
        kept = dict(self.opened), set(self.shown), set(self.offered), dict(self.comparable)
        return Folds(*kept, self.show_hidden)

    def is_open(self, key: Key, at_first: bool) -> bool:
        return self.opened.setdefault(key, at_first)

    def toggle(self, key: Key) -> None:
        self.opened[key] = not self.opened[key]
        self.shown.clear()
