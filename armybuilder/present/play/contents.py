"""The reading view's list of contents. Each row's key is that of its place on the page."""

from armybuilder.present.play.briefing import Briefing
from armybuilder.present.play.entries import UnitEntry
from armybuilder.present.rows import Row, heading, remark


def contents(army: Briefing, search: str = "") -> list[Row]:
    """A search finds units by their weapons and rules too, and brings up single rules."""
    words = search.casefold().split()

    def matches(*texts: str) -> bool:
        haystack = " ".join(texts).casefold()
        return all(word in haystack for word in words)

    rows = [] if words else [Row("army", "The army")]
    for place, force in enumerate(army.detachments):
        units = [army.units[listed.id] for listed in force.units]
        found = [unit for unit in units if matches(*_texts(unit))]
        rows += [Row(("heading", place), force.name, kind="heading")] if found else []
        rows += [Row(unit.key, unit.label) for unit in found]
    if words:
        entries = (entry for each in army.all_texts.values() for entry in each)
        rules = [Row(entry.key, entry.title) for entry in entries if matches(entry.title)]
    else:
        rules = [Row("turn", "The turn and the tables")] if army.turn else []
        rules.append(Row("rules", "Rules in full"))
    rows += [heading("Rules"), *rules] if rules else []
    return rows or [remark("Nothing matches.")]


def _texts(unit: UnitEntry) -> list[str]:
    rows = [row for table in (*unit.models, *unit.weapons) for row in table.rows]
    runs = [run for row in rows for run in (*row.name, *row.words)]
    runs += [run for fact in unit.facts for run in fact.runs]
    rules = (line.title for line in (*unit.rules, *unit.further_rules))
    return [unit.label, unit.about, *rules, *(run.text.replace("\xa0", " ") for run in runs)]
