"""A unit at a glance, before it is added: what it is for, and its profile in this army."""

from html import escape

from armybuilder.catalogue.english import multiple
from armybuilder.engine import Report, UnitOffer, edits, evaluate
from armybuilder.present.units import ModelLine, played
from armybuilder.present.wording import capitalised, dotted, points

_WIDTH = 440
_LONGEST_FIGURE = 4


def glance(report: Report, force_id: int, offer: UnitOffer) -> str:
    """Rich text for a tooltip, which knows no style sheet."""
    added = edits.add_unit(report.roster, report.catalogue, force_id, offer.key)
    view = evaluate(added, report.catalogue).unit(edits.next_id(report.roster))
    about = dotted(offer.role, points(offer.price))
    parts = [
        f"<b>{escape(offer.name)}</b> &nbsp;{escape(about)}",
        escape(offer.purpose),
        f"<i>{escape(capitalised(offer.locked))}.</i>" if offer.locked else "",
    ]
    if view:
        unit = played(view)
        parts += [
            *map(_model, unit.models),
            _listed("Weapons", [armed.weapon.name for armed in unit.weapons]),
            _listed("Rules", [held.name for held in unit.rules]),
        ]
    rows = "".join(f"<tr><td>{part}</td></tr>" for part in parts if part)
    return f'<table width="{_WIDTH}" cellspacing="4">{rows}</table>'


def _model(line: ModelLine) -> str:
    stats = [stat for stat in line.profile.stats if 0 < len(stat.value) <= _LONGEST_FIGURE]
    headings = "".join(f'<td align="center"><small>{escape(s.name)}</small></td>' for s in stats)
    values = "".join(f'<td align="center"><b>{escape(s.value)}</b></td>' for s in stats)
    name = multiple(line.count, line.name)
    caption = escape(dotted(name, ", ".join(rule.name for rule in line.types)))
    return f'{caption}<table width="100%"><tr>{headings}</tr><tr>{values}</tr></table>'


def _listed(label: str, names: list[str]) -> str:
    return f"<b>{label}:</b> {escape(', '.join(dict.fromkeys(names)))}" if names else ""
