"""Compare, beside a weapon choice, and the scatter view.

Every unit's sheet asks `can_compare`, so the dialogs are imported only when they are asked for.
"""

from typing import TYPE_CHECKING

from armybuilder.engine import ChoiceGroup, Report
from armybuilder.odds.army.choices import is_weapon_choice

if TYPE_CHECKING:
    from armybuilder.gui.odds.compare_dialog import CompareDialog
    from armybuilder.gui.odds.scatter_dialog import ScatterDialog

__all__ = ["CompareDialog", "ScatterDialog", "can_compare"]


def can_compare(report: Report, group: ChoiceGroup) -> bool:
    return is_weapon_choice(group)


def __getattr__(name: str) -> object:
    # Plain import statements, so that a frozen build finds the modules.
    if name == "CompareDialog":
        from armybuilder.gui.odds.compare_dialog import CompareDialog

        return CompareDialog
    if name == "ScatterDialog":
        from armybuilder.gui.odds.scatter_dialog import ScatterDialog

        return ScatterDialog
    raise AttributeError(name)
