"""The page of a unit as it comes, with every option that it could take."""

from collections.abc import Iterator, Sequence
from html import escape

from msgspec.structs import replace

from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.catalogue.english import multiple
from armybuilder.catalogue.glossary import Glossary
from armybuilder.engine import Choice, ChoiceGroup, Control
from armybuilder.present.datasheets import unit_alone
from armybuilder.present.reference.pages import rule_texts, section, title
from armybuilder.present.richtext import datasheet
from armybuilder.present.richtext.links import Link, Target
from armybuilder.present.richtext.profiles import stat_table, weapon_table
from armybuilder.present.units import Armed, Held, ModelLine, PlayedUnit, played, rules_of
from armybuilder.present.wording import points

_INDENT = 16


def unit_page(catalogue: Catalogue, faction_id: str, key: str) -> str:
    if not (found := unit_alone(catalogue, faction_id, key)):
        return "<p>This faction has no detachment that could hold the unit.</p>"
    report, view = found
    unit, glossary = played(view), catalogue.glossary
    weapons = [profile for armed in unit.weapons for profile in armed.weapon.profiles]
    on_weapons = {rule for profile in weapons for rule in profile.rules}
    rules = [rule for rule in rules_of(view) if rule not in on_weapons]
    rules.sort(key=lambda rule: not datasheet.is_special(rule))
    # On community data the reason would be about the slot that this list happens to lack.
    hides = catalogue.factions[faction_id].hides_options
    offers = () if hides else report.unit_offers(view.force_id or 0)
    needs = [
        f"{unit.name} {offer.locked}." for offer in offers if offer.key == key and offer.locked
    ]
    purpose = [offer.purpose for offer in offers if offer.key == key and offer.purpose]
    return "".join(
        (
            title(unit.name, unit.role, points(unit.points), view.source),
            _paragraphs([*purpose, *needs, *map(_remark, unit.remarks)]),
            *map(_model, unit.models),
            _facts(unit, glossary),
            section("Weapons", weapon_table(list(dict.fromkeys(weapons)))),
            section("Options", "".join(_options(report.sheet(view.id), glossary))),
            section("Rules", rule_texts(rules, glossary)),
            section("Open points", _paragraphs(view.open_points)),
        )
    )


def _paragraphs(texts: Sequence[str]) -> str:
    return "".join(f'<p class="prose">{escape(text)}</p>' for text in texts)


def _remark(remark: Held) -> str:
    return f"{remark.name} ({', '.join(remark.holders)})" if remark.holders else remark.name


def _model(line: ModelLine) -> str:
    name = multiple(line.count, line.name)
    # Community profiles repeat the type in a column.
    stats = tuple(s for s in line.profile.stats if not (line.types and s.name == "Type"))
    return (
        f'<p style="margin-top: 16px; margin-bottom: 4px"><span class="model">{escape(name)}</span>'
        f' <span class="small">&nbsp;{datasheet.type_links(line.types)}</span></p>'
        '<table width="100%" class="band" cellpadding="4" style="margin-bottom: 4px">'
        f"<tr><td>{stat_table([('', replace(line.profile, stats=stats))])}</td></tr></table>"
    )


def _facts(unit: PlayedUnit, glossary: Glossary) -> str:
    lines = {
        "Weapons": [_armed(armed, glossary) for armed in unit.weapons],
        "Wargear": list(map(_held, unit.wargear)),
        "Rules": list(map(_held, unit.rules)),
        "Traits": list(map(_held, unit.traits)),
    }
    rows = "".join(
        f'<tr><td width="70" class="muted">{label}</td><td>{", ".join(items)}</td></tr>'
        for label, items in lines.items()
        if items
    )
    return f'<table cellspacing="0" cellpadding="2" style="margin-top: 6px">{rows}</table>'


def _armed(armed: Armed, glossary: Glossary) -> str:
    weapon = armed.weapon
    names = (weapon.name, *(profile.name for profile in weapon.profiles))
    known = next(filter(glossary.find_weapons, names), None)
    name = Link(Target.WEAPON, known).around(weapon.name) if known else escape(weapon.name)
    return _item(weapon.count, name, weapon.mount, *armed.holders)


def _held(held: Held) -> str:
    rule = held.rule
    name = Link.to_rule(rule).around(held.name) if rule and rule.id else escape(held.name)
    return _item(held.count, name, *held.holders)


def _item(count: int, html: str, *notes: str) -> str:
    said = escape(", ".join(filter(None, notes)))
    aside = f' <span class="small muted">({said})</span>' if said else ""
    return (f"{count}&nbsp;×&nbsp;" if count > 1 else "") + html + aside


def _options(controls: Sequence[Control], glossary: Glossary) -> Iterator[str]:
    """A paragraph for each list or loose option, under the name of the model that it is for."""
    for control in sorted(controls, key=datasheet.holds_models):
        if isinstance(control, Choice) and control.is_model:
            inner = "".join(_options(control.controls, glossary))
            size = (datasheet.span(control.least, control.most), datasheet.price_of(control, True))
            notes = "" if control.fixed else datasheet.aside(*size)
            if (inner or notes) and not control.hidden:
                yield f'<p style="margin-top: 10px"><b>{escape(control.name)}</b>{notes}</p>{inner}'
        elif datasheet.holds_models(control):
            yield from _options(control.controls, glossary)
        elif isinstance(control, ChoiceGroup):
            offered = [_offer(c, glossary, _INDENT) for c in control.choices if _is_offered(c)]
            if offered and not control.prime:
                name = escape(datasheet.group_name(control))
                yield f'<p class="prose">{name}:</p>{_table(offered)}'
        elif _is_offered(control):
            yield _table([_offer(control, glossary)])


def _table(rows: Sequence[str]) -> str:
    return f'<table width="100%" cellspacing="0" style="margin-top: 3px">{"".join(rows)}</table>'


def _is_offered(choice: Choice) -> bool:
    return not (choice.standard or choice.fixed or choice.hidden)


def _offer(choice: Choice, glossary: Glossary, indent: int = 0) -> str:
    name = datasheet.gear_link(choice.gear, glossary) + datasheet.aside(choice.locked)
    price = escape(datasheet.price_of(choice, several=False))
    cell = f'<td width="84%" style="padding-left: {indent}px">{name}</td>'
    return f'<tr>{cell}<td align="right">{price}</td></tr>'
