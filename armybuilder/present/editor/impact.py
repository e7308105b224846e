"""The difference between two Reports of one army, in a player's terms."""

from collections.abc import Iterable, Iterator
from html import escape
from typing import NamedTuple

from armybuilder.catalogue.glossary import Glossary
from armybuilder.catalogue.numbers import show_number
from armybuilder.engine import Choice, Report, UnitView, walk_controls
from armybuilder.present.richtext.markdown import markdown_html, with_rule_links
from armybuilder.present.tones import Tone


class Impact(NamedTuple):
    """Each mapping goes from a change to the names of the units that it falls on."""

    changes: dict[str, list[str]]
    opened: dict[str, list[str]]
    closed: dict[str, list[str]]
    new_problems: list[str]
    mended: list[str]


def choice_page(choice: Choice | None, before: Report, after: Report) -> str:
    """Its rule, and what taking it would do to this army."""
    rules = choice.gear.rules[:1] if choice else ()
    title = f'<p class="title">{escape(choice.name if choice else "None")}</p>'
    return "".join((title, *(markdown_html(rule.text) for rule in rules), _impact(before, after)))


def impact_of(before: Report, after: Report) -> Impact:
    impact = Impact({}, {}, {}, [], [])
    seen = set()
    for old in before.units:
        if (new := after.unit(old.id)) is None:
            continue
        for change in _changes(old, new):
            _note(impact.changes, change, old.name)
        if old.key not in seen:
            seen.add(old.key)
            was, now = _open_options(before, old.id), _open_options(after, old.id)
            _note_difference(impact, was, now, old.name)
    _note_difference(impact, _open_units(before), _open_units(after), "a unit")
    earlier = {problem.message: None for problem in before.problems}
    later = {problem.message: None for problem in after.problems}
    impact.new_problems.extend(message for message in later if message not in earlier)
    impact.mended.extend(message for message in earlier if message not in later)
    return impact


def _changes(old: UnitView, new: UnitView) -> Iterator[str]:
    for was, now in zip(old.models, new.models, strict=False):
        stats = now.stats
        steps = [
            _step(name, value, stats[name])
            for name, value in was.stats.items()
            if stats.get(name, value) != value
        ]
        if steps:
            yield ", ".join(steps)
    had, has = ({rule.title for rule in unit.all_rules} for unit in (old, new))
    yield from (f"Gain {title}" for title in sorted(has - had))
    yield from (f"Lose {title}" for title in sorted(had - has))


def _step(name: str, was: str, now: str) -> str:
    if was.isdecimal() and now.isdecimal():
        return f"{int(now) - int(was):+} {name}".replace("-", "−", 1)
    return f"{name} {was} to {now}"


def _open_options(report: Report, unit_id: int) -> set[str]:
    controls = walk_controls(report.sheet(unit_id))
    return {c.name for c in controls if isinstance(c, Choice) and not (c.standard or c.locked)}


def _open_units(report: Report) -> set[str]:
    force_id = next((force.id for force in report.detachments), None)
    offers = report.unit_offers(force_id) if force_id else ()
    return {offer.name for offer in offers if not offer.locked}


def _note_difference(impact: Impact, was: set[str], now: set[str], holder: str) -> None:
    for name in sorted(now - was):
        _note(impact.opened, name, holder)
    for name in sorted(was - now):
        _note(impact.closed, name, holder)


def _note(table: dict[str, list[str]], change: str, name: str) -> None:
    names = table.setdefault(change, [])
    if name not in names:
        names.append(name)


def _impact(before: Report, after: Report) -> str:
    if before.roster == after.roster:
        return lines_under("In this army", ["This is what you have now."], "muted")
    impact = impact_of(before, after)
    changes = grouped_lines(impact.changes)
    if before.points != after.points:
        changes.insert(0, f"<b>{show_number(before.points)} to {show_number(after.points)} pts</b>")
    return "".join(
        (
            lines_under("Would be illegal", map(escape, impact.new_problems), "danger"),
            lines_under("In this army", changes or ["No profile changes."], "muted"),
            lines_under("New options", grouped_lines(impact.opened), "good"),
            lines_under("No longer available", grouped_lines(impact.closed), "warning"),
            lines_under("Would be mended", map(escape, impact.mended), "good"),
        )
    )


def grouped_lines(table: dict[str, list[str]], glossary: Glossary | None = None) -> list[str]:
    """Changes that fall on the same units share a line."""
    lines: dict[str, list[str]] = {}
    for change, names in table.items():
        lines.setdefault(", ".join(names), []).append(change)
    return [
        f"<b>{with_rule_links(', '.join(changes), glossary)}</b><br>"
        f'<span class="muted">{escape(names)}</span>'
        for names, changes in lines.items()
    ]


def lines_under(title: str, lines: Iterable[str], tone: Tone) -> str:
    body = "".join(f'<p style="margin: 4px 0">{line}</p>' for line in lines)
    caption = f'<p class="caption" style="margin-top: 16px"><span class="{tone}">{title}</span></p>'
    return caption + body if body else ""
