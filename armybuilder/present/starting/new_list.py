"""The choices that a new list starts with, and what they would need."""

from functools import cached_property
from typing import NamedTuple

from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.engine import Report, SettingView, edits, evaluate
from armybuilder.present.editor.choices import (
    choice_row,
    enabling_fix,
    header_settings,
    offered,
    taken,
    with_choices,
)
from armybuilder.present.rows import Row, remark
from armybuilder.present.starting.army_choice import (
    chosen_together,
    introduction,
    one_choice,
    sample_army,
)
from armybuilder.roster.model import Roster

USUAL_LIMIT = 3000
UNNAMED = "New list"


class Pick(NamedTuple):
    """A setting with one place. `held` is -1 while it has no choice, and needs none."""

    setting_id: int
    name: str
    choices: list[str]
    held: int


class Started(NamedTuple):
    roster: Roster
    need: str
    fix: edits.Fix | None  # Meets that need.


class NewList:
    def __init__(self, catalogue: Catalogue, faction_id: str | None) -> None:
        self.catalogue = catalogue
        self._pages: dict[object, str] = {}
        self._draft: Report = evaluate(
            edits.new_roster(catalogue, "", USUAL_LIMIT, faction_id), catalogue
        )

    @property
    def missing(self) -> str:
        return " ".join(self._draft.missing)

    @property
    def picks(self) -> list[Pick]:
        return [_pick(setting) for setting in header_settings(self._draft) if setting.places == 1]

    @property
    def title(self) -> str:
        setting = self._listed
        return f"{setting.name}: choose up to {setting.places}" if setting else "Army options"

    @property
    def rows(self) -> list[Row]:
        if (setting := self._listed) is None:
            return [remark("Any other army-wide options are in the list itself.")]
        return [choice_row(c, "box-on" if c.count else "box-off") for c in offered(setting)]

    def page(self, pointed_at: Row | None = None) -> str:
        """A choice that has not been made, or else what those that have been come to."""
        if (setting := self._listed) is None:
            return ""
        held, glossary = taken(setting), self.catalogue.glossary
        if pointed_at and pointed_at.value and pointed_at.key not in {each.path for each in held}:
            return one_choice(pointed_at.value, glossary)
        if not held:
            return introduction(setting.name, glossary)
        if (paths := tuple(each.path for each in held)) not in self._pages:
            self._pages[paths] = chosen_together(self._sample, setting.id, held)
        return self._pages[paths]

    def pick(self, setting_id: int, name: str) -> None:
        if setting := next((s for s in self._draft.settings if s.id == setting_id), None):
            picked = [choice for choice in setting.choices if choice.name == name]
            self._draft = evaluate(with_choices(self._draft, setting, picked[:1]), self.catalogue)

    def toggle(self, row: Row) -> None:
        """With every place taken, a further choice replaces the last."""
        if setting := self._listed:
            held = taken(setting)
            others = [choice for choice in held if choice.path != row.key]
            picked = others if others != held else [*held[: setting.places - 1], row.value]
            self._draft = evaluate(with_choices(self._draft, setting, picked), self.catalogue)

    def started(self, name: str, limit: int | None) -> Started:
        catalogue, setting = self.catalogue, self._listed
        roster = edits.set_name(self._draft.roster, name.strip() or UNNAMED)
        roster = edits.add_primary(edits.set_limit(roster, catalogue, limit), catalogue)
        if setting is None:
            return Started(roster, "", None)
        report = evaluate(roster, catalogue)
        if fix := enabling_fix(report, setting.id):
            return Started(roster, f"The second {setting.why_no_more}.", fix)
        problems = (problem.message for problem in report.problems if problem.at == setting.id)
        return Started(roster, next(problems, ""), None)

    @cached_property
    def _sample(self) -> Report:
        return sample_army(self._draft)

    @property
    def _listed(self) -> SettingView | None:
        """The setting with several places, whose choices are listed with their effects."""
        return next((each for each in header_settings(self._draft) if each.places > 1), None)


def _pick(setting: SettingView) -> Pick:
    choices = offered(setting)
    otherwise = 0 if setting.group and setting.group.least else -1
    held = next((place for place, choice in enumerate(choices) if choice.count), otherwise)
    return Pick(setting.id, setting.name, [choice.name for choice in choices], held)
