"""Army-wide choices, such as allegiance and Provenances."""

from functools import cached_property

from armybuilder.engine.core.nodes import Node
from armybuilder.engine.core.values import name_of
from armybuilder.engine.views.sheet import Choice, ChoiceGroup, controls_of
from armybuilder.engine.views.units import UnitView


class SettingView(UnitView):
    """`edits.set_choices` with its `id` and some of its choices' paths changes it."""

    @cached_property
    def chosen(self) -> tuple[str, ...]:
        """Names, in the order in which they were picked."""
        return tuple(name_of(child) for child in self.node.children)

    @cached_property
    def group(self) -> ChoiceGroup | None:
        groups = (c for c in controls_of([self.node]) if isinstance(c, ChoiceGroup))
        return next((group for group in groups if not group.hidden), None)

    @property
    def choices(self) -> tuple[Choice, ...]:
        return self.group.choices if self.group else ()


def settings_in(forces: list[Node]) -> tuple[SettingView, ...]:
    return tuple(SettingView(root) for f in forces for root in f.children if root.entry.setting)
