"""A unit's whole sheet as lines, asking the engine only for what is shown."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from html import escape

from armybuilder.catalogue.info import Use
from armybuilder.engine import (
    Choice,
    ChoiceGroup,
    Control,
    ModelView,
    Problem,
    Report,
    SettingView,
    UnitView,
)
from armybuilder.odds.army.choices import is_weapon_choice
from armybuilder.present.richtext import datasheet
from armybuilder.present.richtext.profiles import spoken, stat_table
from armybuilder.present.sheet import attachments, options, reading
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
from armybuilder.present.units import loose_lines, model_lines
from armybuilder.present.wording import counted

_LONGEST_OPEN_LIST = 4
_LONGEST_OPEN_CHOICE = 24


class Outline:
    def __init__(
        self, report: Report, unit: UnitView, folds: Folds, locked_too: bool = True
    ) -> None:
        self._locked_too, self._folded_away = locked_too, set[Path]()
        self._report, self._unit, self._folds = report, unit, folds
        self._glossary = report.catalogue.glossary
        self._hides = unit.hides_options
        self._is_setting = isinstance(unit, SettingView)
        self._unplaced: dict[Path, list[Problem]] = {}
        for problem in report.problems:
            if problem.at == unit.id:
                self._unplaced.setdefault(problem.path, []).append(problem)
        self._unplaced_models = list(unit.models)
        first, *others = [model.rules for model in unit.models] or [()]
        self._shared_rules = [rule for rule in first if all(rule in rules for rules in others)]
        self._hides_some = False
        self.groups: dict[Path, ChoiceGroup] = {}
        self._upper = tuple(_each_once(self._upper_lines()))

    def lines(self) -> Iterator[Line]:
        """What is only for reading comes last, and is not worked out until it is reached."""
        yield from self._upper
        yield from _each_once(self._reading_lines())

    def _upper_lines(self) -> Iterator[Line]:
        unit = self._unit
        sheet = self._report.sheet(unit.id)
        leading = [control for control in sheet if self._leads(control)]
        prime = list(self._controls(leading, Setting()))
        controls = list(self._top_controls([c for c in sheet if c not in leading]))
        yield from reading.problem_lines((p for ps in self._unplaced.values() for p in ps), ())
        yield from self._own_lines()
        yield from prime
        yield from controls
        if self._folded_away:
            name = f"Show {counted(len(self._folded_away), 'locked option')}"
            yield options.switch_line(Part.SHOW_LOCKED, name, False)
        if self._hides_some:
            name = "Show options that the data hides here"
            yield options.switch_line(Part.SHOW_HIDDEN, name, self._folds.show_hidden)
        yield from attachments.attachment_lines(self._report.attachments(unit.id))
        if not self._is_setting:
            yield reading.heading("Note")
            yield Line(key=Key(Part.NOTE))

    def _reading_lines(self) -> Iterator[Line]:
        unit = self._unit
        yield from reading.weapon_lines(unit)
        yield from reading.rule_lines(unit, self._glossary, self._folds.is_open)
        if unit.points:
            yield from reading.price_lines(unit)
        yield from reading.source_lines(unit)

    def _own_lines(self) -> Iterator[Line]:
        """What belongs to no kind of model. A unit that is itself a model has its stats here."""
        unit, models = self._unit, self._unplaced_models
        rules = dict.fromkeys((*unit.rules, *self._shared_rules))
        profiles = [line.profile for line in loose_lines(unit)]
        if models:
            types = datasheet.type_links(models[0].rules)
            html = options.model_title(models[0].name, types)
            yield TextLine(key=Key(Part.CONTROL), html=html)
            yield from self._model_facts(models, (), 0)
        if profiles:
            yield TextLine(
                key=Key(Part.STATS, ("",)),
                html=stat_table([(p.name, p) for p in profiles]),
                look=Look.CARD,
                spoken="; ".join(map(spoken, profiles)),
            )
        gear = "" if self._is_setting else datasheet.wargear_line([(1, unit.gear)], self._glossary)
        if html := datasheet.facts(gear, rules):
            yield TextLine(key=Key(Part.FACTS, ("",)), html=html)
        yield from reading.remark_lines(unit.remarks, ("",))

    def _leads(self, control: Control) -> bool:
        """A Prime Advantage that can be had goes above the weapon lists, and then stays there."""
        if not (isinstance(control, ChoiceGroup) and control.prime):
            return False
        choices = [choice for choice in control.choices if self._is_shown(choice)]
        if control.count or (choices and not _shared_lock(choices)):
            self._folds.offered.add(control.path)
        return control.path in self._folds.offered

    def _top_controls(self, controls: Sequence[Control]) -> Iterator[Line]:
        kinds = [control for control in controls if datasheet.holds_models(control)]
        yield from self._controls(kinds, Setting())
        setting = Setting(unpriced=self._is_setting)
        others = list(self._controls([c for c in controls if c not in kinds], setting))
        if kinds and others:
            yield reading.heading("Whole unit")
        yield from others

    def _controls(self, controls: Iterable[Control], setting: Setting) -> Iterator[Line]:
        for control in filter(self._is_shown, controls):
            if self._is_settled(control):
                continue
            if isinstance(control, Choice):
                present = control.count or not setting.grouped
                as_model = datasheet.holds_models(control) and present and not control.unknown
                yield from (self._model if as_model else self._option)(control, setting)
            elif control.flatten and control.path not in self._unplaced:
                yield from self._members(control, setting.within(control), indent=False)
            elif self._is_mere_heading(control, setting):
                yield from self._plain_group(control, setting)
            else:
                lines = self._group(control, setting)
                box = None if datasheet.holds_models(control) else Key(Part.CONTROL, control.path)
                yield from (replace(line, box=box or line.box) for line in lines)

    def _is_mere_heading(self, group: ChoiceGroup, outer: Setting) -> bool:
        """Community data nests groups deeply. One that asks for nothing needs no fold."""
        if group.least or group.uniform or group.path in self._unplaced:
            return False
        nests = any(isinstance(control, ChoiceGroup) for control in group.controls)
        return outer.one_only or (group.most is None and nests)

    def _plain_group(self, group: ChoiceGroup, setting: Setting) -> Iterator[Line]:
        key = Key(Part.LIST_NAME, group.path)
        yield reading.list_name(key, datasheet.group_name(group), setting.depth)
        yield from self._members(group, setting, indent=False)

    def _is_shown(self, control: Control) -> bool:
        at_fault = control.path in self._unplaced
        if control.count or at_fault or control.path in self._folds.shown:
            return True
        if isinstance(control, ChoiceGroup):
            return any(map(self._is_shown, control.controls))
        if control.hidden:
            self._hides_some = self._hides
            return self._hides and self._folds.show_hidden
        if self._locked_too or not control.locked:
            return True
        self._folded_away.add(control.path)
        return False

    def _option(self, choice: Choice, setting: Setting) -> Iterator[Line]:
        self._folds.offered.add(choice.path)
        yield options.option_line(choice, setting, self._glossary)
        yield from self._problems(choice.path, setting.depth)
        yield from self._controls(
            choice.controls, Setting(setting.depth + 1, unpriced=setting.unpriced)
        )

    def _is_settled(self, control: Control) -> bool:
        """Fixed wargear is named with its model, and needs no control."""
        if control.path in self._unplaced or control.path in self._folds.offered:
            return False
        if isinstance(control, Choice) and (not control.fixed or control.is_model):
            return False
        return all(self._is_settled(c) for c in control.controls if self._is_shown(c))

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
        models = [model for model in self._unplaced_models if model.path == choice.path]
        self._unplaced_models = [m for m in self._unplaced_models if m.path != choice.path]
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
        yield from self._model_facts(models, choice.path, depth)
        yield from self._controls(choice.controls, Setting(depth if models else depth + 1))

    def _model_facts(self, models: Sequence[ModelView], path: Path, depth: int) -> Iterator[Line]:
        if stats := datasheet.stat_lines(models):
            profiles = (line.profile for line in model_lines(models))
            said = "; ".join(dict.fromkeys(map(spoken, profiles)))
            key = Key(Part.STATS, path)
            yield TextLine(key=key, html=stats, look=Look.CARD, depth=depth, spoken=said)
        rules = dict.fromkeys(r for m in models for r in m.rules if r not in self._shared_rules)
        wargear = datasheet.wargear_line([(m.count, m.gear) for m in models], self._glossary)
        if html := datasheet.facts(wargear, rules):
            yield TextLine(key=Key(Part.FACTS, path), html=html, depth=depth)
        yield from reading.remark_lines(models[0].remarks if models else (), path, depth)

    def _group(self, group: ChoiceGroup, outer: Setting) -> Iterator[Line]:
        self.groups[group.path] = group
        key = Key(Part.CONTROL, group.path)
        choices = [c for c in group.choices if self._is_shown(c) and not self._is_settled(c)]
        locked = _shared_lock(choices)
        opened = self._folds.is_open(key, self._starts_open(group, choices, locked))
        yield FoldLine(
            key=key,
            html=options.group_title(group, locked, group.path in self._unplaced),
            depth=outer.depth,
            gap=Gap.SLIGHT,
            name=datasheet.group_name(group),
            open=opened,
            aside="" if opened else f"Show {counted(len(choices), 'option')}",
            comparable=not (locked or group.prime) and self._can_compare(group, len(choices)),
        )
        setting = replace(outer.within(group), locked=locked)
        if opened:
            yield from reading.remark_lines(group.remarks, group.path, outer.depth)
            yield from self._members(group, setting, not datasheet.holds_models(group))
        else:
            self._folds.shown.update(c.path for c in choices if c.count)
            for choice in choices:
                if choice.path in self._folds.shown:
                    yield from self._controls([choice], _around(group, choice, setting))
        yield from self._problems(group.path, outer.depth)
        if group.prime:
            yield from self._favourites(outer.depth)

    def _members(self, group: ChoiceGroup, setting: Setting, indent: bool) -> Iterator[Line]:
        """Its own options under the names of their wargear lists, then the groups within it."""
        shown = [control for control in group.controls if self._is_shown(control)]
        if options.is_either_or(group, shown):
            yield from self._either_or([c for c in shown if isinstance(c, Choice)], setting)
            return
        for title, choices in options.by_list([c for c in shown if isinstance(c, Choice)]).items():
            if title:
                key = Key(Part.LIST_NAME, (*group.path, title))
                yield reading.list_name(key, title, setting.depth)
            yield from self._controls(choices, setting)
        inner = [control for control in shown if isinstance(control, ChoiceGroup)]
        depth = setting.depth + (indent and not setting.one_only)
        yield from self._controls(inner, replace(setting, depth=depth))

    def _starts_open(self, group: ChoiceGroup, choices: Sequence[Choice], locked: str) -> bool:
        if self._is_setting or group.path in self._unplaced:
            return True
        if locked or group.prime:
            return False
        if group.most != 1 and any(isinstance(inner, ChoiceGroup) for inner in group.controls):
            return True
        central = group.uniform or any(choice.is_model for choice in choices)
        return len(choices) <= (_LONGEST_OPEN_CHOICE if central else _LONGEST_OPEN_LIST)

    def _can_compare(self, group: ChoiceGroup, size: int) -> bool:
        known = self._folds.comparable
        if (group.path, size) not in known:
            known[group.path, size] = is_weapon_choice(group)
        return known[group.path, size]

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
        return reading.problem_lines(self._unplaced.pop(path, ()), path, depth)


def _each_once(lines: Iterable[Line]) -> Iterable[Line]:
    return {line.key: line for line in lines}.values()


def _shared_lock(choices: Sequence[Choice]) -> str:
    """The reason, if nothing in a list can be taken."""
    reasons = map(options.reason_against, choices)
    first = next(reasons, "")
    return first if first and all(reasons) else ""


def _around(group: ChoiceGroup, choice: Choice, setting: Setting) -> Setting:
    """The setting of an option that may lie in a list within `group`."""
    for inner in group.controls:
        if isinstance(inner, ChoiceGroup) and choice in inner.choices:
            return _around(inner, choice, setting.within(inner))
    return setting
