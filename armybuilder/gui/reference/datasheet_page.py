"""The page of a unit as it comes, with every option that it could take."""

from collections.abc import Iterator, Sequence
from html import escape

from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.catalogue.glossary import Glossary
from armybuilder.catalogue.info import Use
from armybuilder.catalogue.numbers import show_number
from armybuilder.engine import Choice, ChoiceGroup, Control, ModelView, Report, edits, evaluate
from armybuilder.gui.reference.pages import rule_texts, section, title
from armybuilder.present.richtext import datasheet
from armybuilder.present.richtext.profiles import stat_table, weapon_table

_INDENT = 16


def datasheet_page(catalogue: Catalogue, faction_id: str, key: str) -> str:
    report = _list_of_one(catalogue, faction_id, key)
    if not report.units:
        return "<p>This faction has no detachment that could hold the unit.</p>"
    unit, glossary = max(report.units, key=lambda unit: unit.id), catalogue.glossary
    kinds: dict[tuple[str, ...], list[ModelView]] = {}
    for model in unit.models:
        kinds.setdefault(model.path, []).append(model)
    own_stats = stat_table([(p.name, p) for p in datasheet.of_use(unit.profiles, Use.MODEL)])
    weapons = [profile for weapon in unit.weapons for profile in weapon.profiles]
    on_weapons = {rule for profile in weapons for rule in profile.rules}
    rules = [rule for rule in unit.all_rules if rule not in on_weapons]
    rules.sort(key=lambda rule: not datasheet.is_special(rule))
    # On community data the reason would be about the slot that this list happens to lack.
    hides = catalogue.factions[faction_id].hides_options
    offers = () if hides else report.unit_offers(unit.force_id or 0)
    needs = [
        f"{unit.name} {offer.locked}." for offer in offers if offer.key == key and offer.locked
    ]
    return "".join(
        (
            title(unit.name, unit.role, f"{show_number(unit.points)} pts", unit.source),
            _paragraphs([*needs, *unit.remarks]),
            own_stats,
            datasheet.facts(datasheet.wargear_line([(1, unit.gear)], glossary), unit.rules),
            *(_model(models, glossary) for models in kinds.values()),
            section("Weapons", weapon_table(list(dict.fromkeys(weapons)))),
            section("Options", "".join(_options(report.sheet(unit.id), glossary))),
            section("Rules", rule_texts(rules, glossary)),
            section("Open points", _paragraphs(unit.open_points)),
        )
    )


def _list_of_one(catalogue: Catalogue, faction_id: str, key: str) -> Report:
    roster = edits.add_primary(edits.new_roster(catalogue, "", None, faction_id), catalogue)
    forces = evaluate(roster, catalogue).forces
    if forces and (force_id := forces[-1].id) is not None:
        roster = edits.add_unit(roster, catalogue, force_id, key)
    return evaluate(roster, catalogue)


def _paragraphs(texts: Sequence[str]) -> str:
    return "".join(f'<p class="prose">{escape(text)}</p>' for text in texts)


def _model(models: Sequence[ModelView], glossary: Glossary) -> str:
    first, count = models[0], sum(model.count for model in models)
    name = f"{count} × {first.name}" if count > 1 else first.name
    wargear = datasheet.wargear_line([(model.count, model.gear) for model in models], glossary)
    return (
        f'<p style="margin-top: 16px; margin-bottom: 4px"><span class="model">{escape(name)}</span>'
        f' <span class="small">&nbsp;{datasheet.type_links(first.rules)}</span></p>'
        '<table width="100%" class="band" cellpadding="4" style="margin-bottom: 4px">'
        f"<tr><td>{datasheet.stat_lines(models)}</td></tr></table>"
        + datasheet.facts(wargear, first.rules)
    )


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
