"""Stat lines and weapon profiles as rich text. The columns come from the data."""

import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import groupby, pairwise

from armybuilder.catalogue.glossary import Glossary, split_value
from armybuilder.engine import ProfileView, RuleView, Stat
from armybuilder.present.gear import is_blank
from armybuilder.present.richtext.links import Link, Target
from armybuilder.present.richtext.markdown import markdown_html

CHANGED_MARK = "*"
_LONGEST_FIGURE = 9
_CELL = 44
_FIRST_CELL = 70  # Holds a range of "Template".
_LONGEST_UNBROKEN = 22
_LISTED_ITEM = re.compile(r"(?:[^,(]|\([^)]*\)?)+")
_MODED = re.compile(r"(.+?) (?:[-–] (.+)|\((.+)\))")
_WORDS = re.compile(r"[A-Za-z][a-z]{2}")


def rule_links(rules: Iterable[RuleView], style: str = "") -> str:
    return ", ".join(Link.to_rule(rule).around(rule.name, style) for rule in rules)


def stat_table(lines: Sequence[tuple[str, ProfileView]]) -> str:
    """Models' stat lines, each with its caption if it has one, and the steps of changed stats."""
    tables = []
    for headings, alike in groupby(lines, key=lambda line: [s.name for s in line[1].stats]):
        same = list(alike)
        figures = [
            index
            for index in range(len(headings))
            if all(len(profile.stats[index].value) <= _LONGEST_FIGURE for _, profile in same)
            and (index or not _WORDS.search(same[0][1].stats[0].value))
        ]
        width = f'width="{100 / max(1, len(figures)):.2f}%" align="center"'
        rows = ["".join(f"<td {width}>{_heading(headings[index])}</td>" for index in figures)]
        across = f'<td colspan="{max(1, len(figures))}" class="small">'
        for caption, profile in same:
            if caption:
                rows.append(f'{across}<span class="muted">{escape(caption)}</span></td>')
            cells = (_value(profile.stats[index]) for index in figures)
            rows.append("".join(f'<td align="center" class="figure">{c}</td>' for c in cells))
            rows += [
                f"{across}{_heading(stat.name)} {_listed(stat, profile.rules)}</td>"
                for index, stat in enumerate(profile.stats)
                if index not in figures
            ]
        body = "".join(f"<tr>{row}</tr>" for row in rows if row)
        tables.append(f'<table width="100%" cellspacing="0" cellpadding="1">{body}</table>')
    return "".join(tables) + _steps(profile for _, profile in lines)


def weapon_lines(profiles: Sequence[ProfileView], owner: str, style: str = "") -> str:
    """A line for each profile. Figures carry their headings, since neighbours' columns differ."""
    lines = []
    for profile in profiles:
        figures = [stat for stat in profile.stats if _is_figure(stat)]
        words = [
            _listed(stat, profile.rules, style)
            for stat in profile.stats
            if not _is_figure(stat) and not is_blank(stat.value)
        ]
        cells = "".join(
            f'<td width="{_cell_width(index, stat)}">'
            f"{_heading(stat.name)}&nbsp;<b>{_value(stat)}</b></td>"
            for index, stat in enumerate(figures)
        )
        if mode := _mode(profile.name, owner):
            mode = f"<b>{escape(mode)}</b>{': ' if words else ''}"
        lines.append(
            f'<table class="small {style}" cellspacing="0" cellpadding="0">'
            f"<tr>{cells}<td>{mode}{' · '.join(words)}</td></tr></table>"
        )
    return "".join(lines) + _steps(profiles)


def weapon_table(profiles: Sequence[ProfileView]) -> str:
    """With a row of headings for each set of columns, where there is width for that."""
    kinds: dict[tuple[str, ...], list[ProfileView]] = {}
    for profile in profiles:
        kinds.setdefault(tuple(stat.name for stat in profile.stats), []).append(profile)
    tables = []
    for headings, alike in kinds.items():
        figures = [all(_is_figure(p.stats[n]) for p in alike) for n in range(len(headings))]
        widths = [
            max(7, 2 + 3 * max(len(p.stats[n].value) for p in alike) // 2) if figure else 0
            for n, figure in enumerate(figures)
        ]
        head = (
            f'<td align="center" width="{width}%">{_heading(name)}</td>'
            if width
            else f"<td>{_heading(name)}</td>"
            for width, name in zip(widths, headings, strict=True)
        )
        rows = [f'<tr class="band"><td width="23%">&nbsp;</td>{"".join(head)}</tr>']
        for profile in alike:
            cells = (
                f'<td align="center"><b>{_value(stat)}</b></td>'
                if figure
                else f'<td class="small">{_listed(stat, profile.rules)}</td>'
                for stat, figure in zip(profile.stats, figures, strict=True)
            )
            rows.append(f"<tr><td>{escape(profile.name)}</td>{''.join(cells)}</tr>")
        tables.append(
            '<table width="100%" cellspacing="0" cellpadding="4" style="margin-top: 8px">'
            f"{''.join(rows)}</table>"
        )
    return "".join(tables)


def other_profile(profile: ProfileView, glossary: Glossary | None) -> str:
    """Community data keeps wargear, Reactions and the like as profiles of prose."""
    stats = [stat for stat in profile.stats if not is_blank(stat.value)]
    return "".join(
        markdown_html(f"**{stat.name}:** {stat.value}" if len(stats) > 1 else stat.value, glossary)
        for stat in stats
    )


def spoken(profile: ProfileView) -> str:
    """For a screen reader."""
    stats = (s.explanation if s.changed else f"{s.name} {s.value}" for s in profile.stats)
    return f"{profile.name}: {', '.join(stats)}"


def _is_figure(stat: Stat) -> bool:
    """Weapon columns with short headings hold figures; the others list rules or traits."""
    short = len(stat.name) <= 5 and len(stat.value) <= _LONGEST_FIGURE
    return short and (len(stat.name) <= 3 or not _WORDS.search(stat.value))


def _cell_width(index: int, stat: Stat) -> int:
    return max(
        _CELL if index else _FIRST_CELL,
        7 * (len(stat.name) + len(stat.value)) + (14 if index else 7),
    )


def _heading(name: str) -> str:
    return Link(Target.HEADING, name).around(name, "heading")


def _value(stat: Stat) -> str:
    if stat.changed:
        return Link(Target.REMARK, stat.explanation).around(stat.value + CHANGED_MARK, "changed")
    return escape(stat.value or "-")


def _steps(profiles: Iterable[ProfileView]) -> str:
    """ "* Kinfolk Helots: M 6 → 5, T 3 → 4", and so on for each cause."""
    causes: dict[str, dict[str, None]] = {}
    for stat in (stat for profile in profiles for stat in profile.stats):
        if stat.changed and len(stat.value) <= _LONGEST_FIGURE:
            for source, change in _changes(stat):
                causes.setdefault(source, {})[escape(change).replace(" ", "&nbsp;")] = None
    notes = " &nbsp; ".join(
        f"{CHANGED_MARK}&nbsp;{escape(source and f'{source}: ')}{', '.join(changes)}"
        for source, changes in causes.items()
    )
    return f'<p class="small steps">{notes}</p>' if notes else ""


def _changes(stat: Stat) -> Iterator[tuple[str, str]]:
    values = [stat.base, *(step.result for step in stat.steps[:-1]), stat.value]
    sources = [step.source for step in stat.steps] or [""]
    for source, (old, new) in zip(sources, pairwise(values), strict=True):
        if old != new:
            yield source, f"{stat.name} {'none' if is_blank(old) else old} → {new}"


def _listed(stat: Stat, rules: Sequence[RuleView], style: str = "") -> str:
    """A column such as "Heavy (FP), Breaching (6+)", with each rule in it linked."""
    bare = {split_value(rule.name)[0].casefold(): rule for rule in rules}
    exact = {rule.name.casefold(): rule for rule in rules}
    items = []
    for item in (found.strip() for found in _LISTED_ITEM.findall(stat.value)):
        rule = exact.get(item.casefold()) or bare.get(split_value(item)[0].casefold())
        shown = item.replace(" ", "\N{NO-BREAK SPACE}") if len(item) <= _LONGEST_UNBROKEN else item
        items.append(Link.to_rule(rule).around(shown, style) if rule else escape(shown))
    return ", ".join(items)


def _mode(name: str, owner: str) -> str:
    """What a profile's name adds to its weapon's: "Frag" for a missile launcher."""
    if name.casefold() in owner.casefold():
        return ""
    moded = _MODED.fullmatch(name)
    if moded and moded[1].casefold() in owner.casefold():
        return moded[2] or moded[3]
    return name
