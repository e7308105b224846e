"""The lines of a unit's models, lists and options."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape

from msgspec.structs import replace

from armybuilder.catalogue.glossary import Glossary
from armybuilder.catalogue.info import Use
from armybuilder.engine import (
    Choice,
    ChoiceGroup,
    Control,
    ModelView,
    UnitView,
)
from armybuilder.present.richtext import datasheet
from armybuilder.present.richtext.profiles import spoken, stat_table
from armybuilder.present.sheet import options, reading
from armybuilder.present.sheet.folds import Folds
from armybuilder.present.sheet.lines import (
    FoldLine,
    Gap,
    Key,
    Line,
    Look,
    Mark,
    OptionLine,
    Part,
    Path,
    TextLine,
)
from armybuilder.present.sheet.options import Setting
from armybuilder.present.sheet.showing import Showing, shared_lock
from armybuilder.present.units import model_lines
from armybuilder.present.wording import counted


class Controls:
    def __init__(self, unit: UnitView, glossary: Glossary, folds: Folds, showing: Showing) -> None:
        self._unit, self._glossary, self._folds, self._showing = unit, glossary, folds, showing
        first, *others = [model.rules for model in unit.models] or [()]
        self.shared_rules = [rule for rule in first if all(rule in rules for rules in others)]
        self.groups: dict[Path, ChoiceGroup] = {}

    def lines(self, controls: Iterable[Control], setting: Setting) -> Iterator[Line]:
        for control in filter(self._showing.is_shown, controls):
            if self._showing.is_settled(control):
                continue
            if isinstance(control, Choice):
                present = control.count or not setting.grouped
                as_model = datasheet.holds_models(control) and present and not control.unknown
                yield from (self._model if as_model else self._option)(control, setting)
            elif control.flatten and control.path not in self._showing.problems:
                yield from self._members(control, setting.within(control), indent=False)
            elif self._showing.is_mere_heading(control, setting):
                yield from self._plain_group(control, setting)
            else:
                lines = self._group(control, setting)
                box = None if datasheet.holds_models(control) else Key(Part.CONTROL, control.path)
                yield from (replace(line, box=box or line.box) for line in lines)

    def _plain_group(self, group: ChoiceGroup, setting: Setting) -> Iterator[Line]:
        key = Key(Part.LIST_NAME, group.path)
        yield reading.list_name(key, datasheet.group_name(group), setting.depth)
        yield from self._members(group, setting, indent=False)

    def _option(self, choice: Choice, setting: Setting) -> Iterator[Line]:
        self._folds.offered.add(choice.path)
        yield options.option_line(choice, setting, self._glossary)
        yield from self._problems(choice.path, setting.depth)
        yield from self.lines(
            choice.controls, Setting(setting.depth + 1, unpriced=setting.unpriced)
        )

    def _either_or(self, choices: Sequence[Choice], setting: Setting) -> Iterator[Line]:
        """The alternatives stand together, or the chosen one's options would bury the others."""
        for choice in choices:
            line = options.option_line(choice, setting, self._glossary)
            yield replace(line, details="") if choice.count else line
        for choice in choices:
            if choice.count:
                yield from self._model(choice, setting, chosen_above=True)

    def _model(
        self, choice: Choice, setting: Setting, chosen_above: bool = False
    ) -> Iterator[Line]:
        models = [model for model in self._unit.models if model.path == choice.path]
        depth = setting.depth
        name = models[-1].name if len(models) == 1 else choice.name
        types = datasheet.type_links(models[-1].rules if models else choice.gear.rules)
        settled = choice.fixed and not setting.one_only and choice.path not in self._folds.offered
        if settled or chosen_above:
            title = options.model_title(
                f"{choice.count} × {name}" if choice.count > 1 else name, types
            )
            key = Key(Part.HEADING if chosen_above else Part.CONTROL, choice.path)
            yield TextLine(key=key, html=title, depth=depth, gap=Gap.WIDE)
        else:
            self._folds.offered.add(choice.path)
            yield options.model_line(choice, name, types, depth, Gap.WIDE)
        yield from self._problems(choice.path, depth)
        if not choice.count and (profiles := datasheet.of_use(choice.gear.profiles, Use.MODEL)):
            html = stat_table([("", profile) for profile in profiles])
            yield TextLine(key=Key(Part.STATS, choice.path), html=html, look=Look.CARD, depth=depth)
        yield from self.model_facts(models, choice.path, depth)
        yield from self.lines(choice.controls, Setting(depth if models else depth + 1))

    def _group(self, group: ChoiceGroup, outer: Setting) -> Iterator[Line]:
        self.groups[group.path] = group
        key = Key(Part.CONTROL, group.path)
        choices = [
            c
            for c in group.choices
            if self._showing.is_shown(c) and not self._showing.is_settled(c)
        ]
        locked = shared_lock(choices)
        opened = self._folds.is_open(key, self._showing.starts_open(group, choices, locked))
        yield FoldLine(
            key=key,
            html=options.group_title(group, locked, group.path in self._showing.problems),
            depth=outer.depth,
            gap=Gap.SLIGHT,
            name=datasheet.group_name(group),
            open=opened,
            aside="" if opened else f"Show {counted(len(choices), 'option')}",
            comparable=not (locked or group.prime)
            and self._showing.can_compare(group, len(choices)),
        )
        setting = replace(outer.within(group), locked=locked)
        if opened:
            yield from reading.remark_lines(group.remarks, group.path, outer.depth)
            yield from self._members(group, setting, not datasheet.holds_models(group))
        else:
            self._folds.shown.update(c.path for c in choices if c.count)
            for choice in choices:
                if choice.path in self._folds.shown:
                    yield from self.lines([choice], _around(group, choice, setting))
        yield from self._problems(group.path, outer.depth)
        if group.prime:
            yield from self._favourites(outer.depth)

    def _members(self, group: ChoiceGroup, setting: Setting, indent: bool) -> Iterator[Line]:
        """Its own options under the names of their wargear lists, then the groups within it."""
        shown = [control for control in group.controls if self._showing.is_shown(control)]
        if options.is_either_or(group, shown):
            yield from self._either_or([c for c in shown if isinstance(c, Choice)], setting)
            return
        for title, choices in options.by_list([c for c in shown if isinstance(c, Choice)]).items():
            if title:
                key = Key(Part.LIST_NAME, (*group.path, title))
                yield reading.list_name(key, title, setting.depth)
            yield from self.lines(choices, setting)
        inner = [control for control in shown if isinstance(control, ChoiceGroup)]
        depth = setting.depth + (indent and not setting.one_only)
        yield from self.lines(inner, replace(setting, depth=depth))

    def _favourites(self, depth: int) -> Iterator[Line]:
        """The stacks that a one-model effect could fall on, where there is a choice."""
        if len(self._unit.favourites) < 2:
            return
        yield reading.list_name(Key(Part.LIST_NAME), "Which model it falls on", depth + 1)
        for stack_id in self._unit.favourites:
            models = [model for model in self._unit.models if model.id == stack_id]
            name, gear = models[0].base_name, ", ".join(item.name for item in models[0].gear)
            yield OptionLine(
                key=Key(Part.FAVOURITE, (str(stack_id),)),
                html=f"<p>{escape(name)}{datasheet.aside(gear)}</p>",
                depth=depth + 1,
                name=name,
                mark=Mark.RADIO,
                count=int(any(model.singled for model in models)),
            )

    def _problems(self, path: Path, depth: int) -> Iterator[Line]:
        """Below the control at fault, so that mending one moves nothing above it."""
        return reading.problem_lines(self._showing.problems.pop(path, ()), path, depth)

    def model_facts(self, models: Sequence[ModelView], path: Path, depth: int) -> Iterator[Line]:
        if stats := datasheet.stat_lines(models):
            profiles = (line.profile for line in model_lines(models))
            said = "; ".join(dict.fromkeys(map(spoken, profiles)))
            key = Key(Part.STATS, path)
            yield TextLine(key=key, html=stats, look=Look.CARD, depth=depth, spoken=said)
        rules = dict.fromkeys(r for m in models for r in m.rules if r not in self.shared_rules)
        wargear = datasheet.wargear_line([(m.count, m.gear) for m in models], self._glossary)
        if html := datasheet.facts(wargear, rules):
            yield TextLine(key=Key(Part.FACTS, path), html=html, depth=depth)
        yield from reading.remark_lines(models[0].remarks if models else (), path, depth)


def _around(group: ChoiceGroup, choice: Choice, setting: Setting) -> Setting:
    """The setting of an option that may lie in a list within `group`."""
    for inner in group.controls:
        if isinstance(inner, ChoiceGroup) and choice in inner.choices:
            return _around(inner, choice, setting.within(inner))
    return setting
