"""Which of a unit's controls are on show, and which of its lists start open."""

from collections.abc import Sequence

from armybuilder.engine import (
    Choice,
    ChoiceGroup,
    Control,
    Problem,
    Report,
    SettingView,
    UnitView,
)
from armybuilder.odds.army.choices import is_weapon_choice
from armybuilder.present.sheet import options
from armybuilder.present.sheet.folds import Folds
from armybuilder.present.sheet.lines import (
    Path,
)
from armybuilder.present.sheet.options import Setting

_LONGEST_OPEN_LIST = 4
_LONGEST_OPEN_CHOICE = 24


class Showing:
    def __init__(self, report: Report, unit: UnitView, folds: Folds, locked_too: bool) -> None:
        self._folds, self._locked_too = folds, locked_too
        self._hides = unit.hides_options
        self._is_setting = isinstance(unit, SettingView)
        self.hides_some = False
        self.folded_away: set[Path] = set()
        # Each leaves here when its control is given a line.
        self.problems: dict[Path, list[Problem]] = {}
        for problem in report.problems:
            if problem.at == unit.id:
                self.problems.setdefault(problem.path, []).append(problem)

    def is_shown(self, control: Control) -> bool:
        at_fault = control.path in self.problems
        if control.count or at_fault or control.path in self._folds.shown:
            return True
        if isinstance(control, ChoiceGroup):
            return any(map(self.is_shown, control.controls))
        if control.hidden:
            self.hides_some = self._hides
            return self._hides and self._folds.show_hidden
        if self._locked_too or not control.locked:
            return True
        self.folded_away.add(control.path)
        return False

    def is_settled(self, control: Control) -> bool:
        """Fixed wargear is named with its model, and needs no control."""
        if control.path in self.problems or control.path in self._folds.offered:
            return False
        if isinstance(control, Choice) and (not control.fixed or control.is_model):
            return False
        return all(self.is_settled(c) for c in control.controls if self.is_shown(c))

    def leads(self, control: Control) -> bool:
        """A Prime Advantage that can be had goes above the weapon lists, and then stays there."""
        if not (isinstance(control, ChoiceGroup) and control.prime):
            return False
        choices = [choice for choice in control.choices if self.is_shown(choice)]
        if control.count or (choices and not shared_lock(choices)):
            self._folds.offered.add(control.path)
        return control.path in self._folds.offered

    def starts_open(self, group: ChoiceGroup, choices: Sequence[Choice], locked: str) -> bool:
        if self._is_setting or group.path in self.problems:
            return True
        if locked or group.prime:
            return False
        if group.most != 1 and any(isinstance(inner, ChoiceGroup) for inner in group.controls):
            return True
        central = group.uniform or any(choice.is_model for choice in choices)
        return len(choices) <= (_LONGEST_OPEN_CHOICE if central else _LONGEST_OPEN_LIST)

    def can_compare(self, group: ChoiceGroup, size: int) -> bool:
        known = self._folds.comparable
        if (group.path, size) not in known:
            known[group.path, size] = is_weapon_choice(group)
        return known[group.path, size]

    def is_mere_heading(self, group: ChoiceGroup, outer: Setting) -> bool:
        """Community data nests groups deeply. One that asks for nothing needs no fold."""
        if group.least or group.uniform or group.path in self.problems:
            return False
        nests = any(isinstance(control, ChoiceGroup) for control in group.controls)
        return outer.one_only or (group.most is None and nests)


def shared_lock(choices: Sequence[Choice]) -> str:
    """The reason, if nothing in a list can be taken."""
    reasons = map(options.reason_against, choices)
    first = next(reasons, "")
    return first if first and all(reasons) else ""
