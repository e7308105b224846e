"""The lines of a sheet that are only read: weapons, rules, the price and problems."""

from collections.abc import Callable, Iterable, Iterator
from html import escape

from armybuilder.catalogue.glossary import Glossary
from armybuilder.catalogue.info import Use
from armybuilder.catalogue.numbers import show_number
from armybuilder.engine import Problem, Severity, UnitView
from armybuilder.present.gear import all_profiles
from armybuilder.present.richtext.datasheet import is_special, of_use, weapon_entry
from armybuilder.present.richtext.links import Link
from armybuilder.present.richtext.markdown import markdown_html, summary_html
from armybuilder.present.richtext.profiles import other_profile, spoken
from armybuilder.present.sheet.lines import FoldLine, Gap, Key, Line, Look, Part, Path, TextLine
from armybuilder.present.sheet.options import rule_title
from armybuilder.present.units import played, rules_of

IsOpen = Callable[[Key, bool], bool]

_LOOKS = {Severity.ERROR: Look.ERROR, Severity.INFO: Look.INFO}


def heading(title: str, aside: str = "") -> TextLine:
    html = f'<p class="caption">{escape(title)}</p>'
    key = Key(Part.HEADING, (title,))
    return TextLine(key=key, html=html, look=Look.SECTION, aside=aside, gap=Gap.WIDE)


def list_name(key: Key, title: str, depth: int) -> TextLine:
    html = f'<p class="caption">{escape(title)}</p>'
    return TextLine(key=key, html=html, depth=depth, gap=Gap.SLIGHT)


def problem_lines(problems: Iterable[Problem], path: Path, depth: int = 0) -> Iterator[Line]:
    for place, problem in enumerate(problems):
        yield TextLine(
            key=Key(Part.PROBLEM, (*path, str(place))),
            html=f'<p class="small">{escape(problem.message)}</p>',
            look=_LOOKS.get(problem.severity, Look.WARNING),
            depth=depth,
            gap=Gap.SLIGHT,
        )


def remark_lines(remarks: Iterable[str], path: Path, depth: int = 0) -> Iterator[Line]:
    if html := "".join(f'<p class="small muted">{escape(remark)}</p>' for remark in remarks):
        yield TextLine(key=Key(Part.REMARK, path), html=html, depth=depth)


def weapon_lines(unit: UnitView) -> Iterator[Line]:
    if unit.weapons:
        yield heading("Weapons carried")
    for place, armed in enumerate(played(unit).weapons):
        weapon = armed.weapon
        yield TextLine(
            key=Key(Part.WEAPON, (str(place),)),
            html=weapon_entry(armed),
            spoken=f"{weapon.count} × " + "; ".join(map(spoken, weapon.profiles)),
        )


def rule_lines(unit: UnitView, glossary: Glossary, is_open: IsOpen) -> Iterator[Line]:
    """The unit's own rules in full; types, traits and weapon rules start as one line each."""
    on_weapons = {r.id for weapon in unit.weapons for p in weapon.profiles for r in p.rules}
    foremost = {
        rule: is_special(rule) and rule.id not in on_weapons
        for rule in {rule.title: rule for rule in rules_of(unit) if rule.id}.values()
    }
    prose = _prose_profiles(unit, glossary)
    if foremost or prose:
        yield heading("Rules")
    for rule in sorted(foremost, key=lambda rule: (not foremost[rule], rule.id in on_weapons)):
        key = Key(Part.RULE, (rule.title,))
        opened = is_open(key, foremost[rule])
        title = rule_title(Link.to_rule(rule), rule.title, rule.granted_by)
        summary = "" if opened else f' <span class="small">&nbsp;{summary_html(rule)}</span>'
        html = f"<p>{title}{summary}</p>"
        yield FoldLine(key=key, html=html, name=rule.title, open=opened, banded=False)
        if opened:
            text = markdown_html(rule.text, glossary, rule.id)
            source = (
                f'<p class="prose small muted">{escape(rule.source)}</p>' if rule.source else ""
            )
            yield TextLine(key=Key(Part.RULE_TEXT, key.path), html=text + source, depth=1)
    for name, text in prose.items():
        html = f"<p><b>{escape(name)}</b></p>{text}"
        yield TextLine(key=Key(Part.RULE_TEXT, ("", name)), html=html, depth=1)


def price_lines(unit: UnitView) -> Iterator[Line]:
    rows = "".join(
        f"<tr><td>{escape(part.name)}</td>"
        f'<td align="right" class="muted">'
        f"{f'{part.count} × {show_number(part.each)}' if part.count != 1 else ''}</td>"
        f'<td align="right" width="48">{show_number(part.points)}</td></tr>'
        for part in unit.parts
    )
    yield heading("Points", show_number(unit.points))
    html = f'<table width="100%" cellspacing="0" cellpadding="1">{rows}</table>'
    yield TextLine(key=Key(Part.FACTS, ("", "points")), html=html)


def source_lines(unit: UnitView) -> Iterator[Line]:
    if unit.open_points:
        yield heading("Open points")
    for place, point in enumerate(unit.open_points):
        html = f'<p class="small">{escape(point)}</p>'
        key = Key(Part.REMARK, ("", str(place)))
        yield TextLine(key=key, html=html, look=Look.INFO, gap=Gap.SLIGHT)
    if unit.source:
        html = f'<p class="small muted">Source: {escape(unit.source)}</p>'
        yield TextLine(key=Key(Part.REMARK, ("", "source")), html=html, gap=Gap.WIDE)


def _prose_profiles(unit: UnitView, glossary: Glossary) -> dict[str, str]:
    prose = of_use(all_profiles(unit), Use.OTHER)
    return {profile.name: other_profile(profile, glossary) for profile in prose}
