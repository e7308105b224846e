"""Army-wide choices, such as allegiance and Provenances."""

from functools import cached_property

from armybuilder.catalogue.definitions import Entry
from armybuilder.catalogue.effects import Effect
from armybuilder.catalogue.limits import Bound, Limit
from armybuilder.catalogue.queries import queries_in
from armybuilder.engine.core.arithmetic import change_number
from armybuilder.engine.core.nodes import Node
from armybuilder.engine.core.values import name_of, tag_name
from armybuilder.engine.views.sheet import Choice, ChoiceGroup, controls_of, walk_controls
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

    @cached_property
    def goes_deeper(self) -> bool:
        """Whether there is more to decide than which of `choices` to hold."""
        own = {choice.path for choice in self.choices}
        controls = walk_controls(controls_of([self.node]))
        choices = (each for each in controls if isinstance(each, Choice))
        return any(not (each.path in own or each.fixed or each.hidden) for each in choices)

    @cached_property
    def places(self) -> int:
        """The most choices that it could hold in any army."""
        if self.group is None or self.group.most is None:
            return len(self.choices)
        reachable = [self.group.most]
        for limit, raises in self._raisable:
            most = limit.value
            for effect in raises:
                most = max(most, change_number(most, effect, 1))
            reachable.append(int(most))
        return max(reachable)

    @cached_property
    def why_no_more(self) -> str:
        """ "needs a Force Commander", while this army cannot use all of `places`."""
        if self.group is None or self.group.most in (None, self.places) or not self._raisable:
            return ""
        limit, raises = self._raisable[0]
        queries = [query for effect in raises for query in queries_in(effect.gate)]
        queries += [repeat.query for e in raises for level in e.repeats for repeat in level]
        names = filter(None, (tag_name(self.node, query.tag) for query in queries))
        return limit.reason or f"needs {next(names, 'something more in the army')}"

    @cached_property
    def _raisable(self) -> list[tuple[Limit, list[Effect]]]:
        groups = (chain[-1] for chain in self.node.entry.group_chains)
        return [
            (limit, group.effects.on[limit.id])
            for group in groups
            for limit in group.limits
            if limit.bound is Bound.MAX and limit.id in group.effects.on
        ]


def settings_in(forces: list[Node]) -> tuple[SettingView, ...]:
    roots = (root for force in forces for root in force.children)
    return tuple(SettingView(root) for root in roots if is_shown_setting(root.entry))


def is_shown_setting(entry: Entry) -> bool:
    return entry.setting and not entry.bookkeeping and bool(entry.options or entry.info)
