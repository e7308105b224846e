"""A unit's whole sheet as lines, asking the engine only for what is shown."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from armybuilder.engine import (
    Control,
    Report,
    SettingView,
    UnitView,
)
from armybuilder.present.richtext import datasheet
from armybuilder.present.richtext.profiles import spoken, stat_table
from armybuilder.present.sheet import attachments, options, reading, riding
from armybuilder.present.sheet.controls import Controls
from armybuilder.present.sheet.folds import Folds
from armybuilder.present.sheet.lines import (
    Key,
    Line,
    Look,
    Part,
    TextLine,
)
from armybuilder.present.sheet.options import Setting
from armybuilder.present.sheet.showing import Showing
from armybuilder.present.units import loose_lines
from armybuilder.present.wording import counted


class Outline:
    def __init__(
        self, report: Report, unit: UnitView, folds: Folds, locked_too: bool = True
    ) -> None:
        self._report, self._unit, self._folds = report, unit, folds
        self._glossary = report.catalogue.glossary
        self._is_setting = isinstance(unit, SettingView)
        self._showing = Showing(report, unit, folds, locked_too)
        self._controls = Controls(unit, self._glossary, folds, self._showing)
        self.groups = self._controls.groups

    def lines(self) -> Iterator[Line]:
        """None is worked out until it is reached, so that the top of a sheet need not wait."""
        seen = set()
        for line in chain(self._upper_lines(), self._reading_lines()):
            if line.key not in seen:
                seen.add(line.key)
                yield line

    def _upper_lines(self) -> Iterator[Line]:
        unit, showing = self._unit, self._showing
        sheet = self._report.sheet(unit.id)
        leading = [control for control in sheet if showing.leads(control)]
        controls: Iterable[Line] = chain(
            self._controls.lines(leading, Setting()),
            self._top_controls([control for control in sheet if control not in leading]),
        )
        if showing.problems:
            # Those that no control takes go on top.
            controls = list(controls)
            yield from reading.problem_lines(chain(*showing.problems.values()), ())
        yield from self._own_lines()
        yield from controls
        if showing.folded_away:
            name = f"Show {counted(len(showing.folded_away), 'locked option')}"
            yield options.switch_line(Part.SHOW_LOCKED, name, False)
        if showing.hides_some:
            name = "Show options that the data hides here"
            yield options.switch_line(Part.SHOW_HIDDEN, name, self._folds.show_hidden)
        yield from attachments.attachment_lines(self._report.attachments(unit.id))
        if not self._is_setting:
            yield from riding.riding_lines(self._report, unit, self._folds.is_open)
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
        unit = self._unit
        models = [model for model in unit.models if not model.path]
        rules = dict.fromkeys((*unit.rules, *self._controls.shared_rules))
        profiles = [line.profile for line in loose_lines(unit)]
        if models:
            types = datasheet.type_links(models[0].rules)
            html = options.model_title(models[0].name, types)
            yield TextLine(key=Key(Part.CONTROL), html=html)
            yield from self._controls.model_facts(models, (), 0)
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

    def _top_controls(self, controls: Sequence[Control]) -> Iterator[Line]:
        kinds = [control for control in controls if datasheet.holds_models(control)]
        yield from self._controls.lines(kinds, Setting())
        setting = Setting(unpriced=self._is_setting)
        others = self._controls.lines([c for c in controls if c not in kinds], setting)
        if kinds and (first := next(others, None)):
            yield reading.heading("Whole unit")
            yield first
        yield from others
