"""The parts of a datasheet as rich text, for the editable sheet and the reference alike."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from html import escape

from msgspec.structs import replace

from armybuilder.catalogue.glossary import Glossary
from armybuilder.catalogue.info import SUB_TYPE, TRAIT, TYPE, Use
from armybuilder.catalogue.labels import words
from armybuilder.catalogue.numbers import signed
from armybuilder.engine import (
    Choice,
    ChoiceGroup,
    Control,
    GearView,
    ModelView,
    ProfileView,
    RuleView,
    profile_view,
    rule_view,
)
from armybuilder.present.richtext.links import Link, Target
from armybuilder.present.richtext.markdown import summary_html
from armybuilder.present.richtext.profiles import rule_links, stat_table, weapon_lines
from armybuilder.present.units import Armed, model_lines
from armybuilder.present.wording import dotted

_MOST_SUMMARIES = 3
_LABEL_WIDTH = 62


def price_of(choice: Choice, several: bool) -> str:
    """`several` says that it may be paid more than once."""
    if choice.price_per_model:
        return f"{signed(choice.price_per_model)} a model"
    if choice.standard or not choice.price:
        return "" if choice.is_model else "standard" if choice.standard else "free"
    return signed(choice.price) + (" each" if several else "")


def group_name(group: ChoiceGroup) -> str:
    if group.replaces and group.name.casefold() == group.replaces.casefold():
        return f"Replace {group.replaces}"
    return group.name.rstrip(":.")


def aside(*notes: str) -> str:
    said = dotted(*notes)
    return f' <span class="small muted">&nbsp;{escape(said)}</span>' if said else ""


def span(least: int, most: int | None) -> str:
    if most is None:
        return f"at least {least}" if least else ""
    if least == most:
        return f"exactly {most}"
    return f"{least} to {most}" if least else f"up to {most}"


def holds_models(control: Control) -> bool:
    if isinstance(control, ChoiceGroup):
        return any(choice.is_model for choice in control.choices)
    # Community data writes a crew as an upgrade with models in it.
    return control.is_model or any(map(holds_models, control.controls))


def of_use(profiles: Iterable[ProfileView], use: Use) -> list[ProfileView]:
    return [profile for profile in profiles if profile.use is use]


def gear_within(gear: Iterable[GearView]) -> Iterator[GearView]:
    for item in gear:
        yield item
        yield from gear_within(item.gear)


def is_special(rule: RuleView) -> bool:
    return rule.kind not in (TYPE, SUB_TYPE, TRAIT)


def type_links(rules: Iterable[RuleView]) -> str:
    """ "Infantry (Heavy, Sergeant)" """
    rules = tuple(rules)
    types, sub_types = (rule_links(r for r in rules if r.kind == kind) for kind in (TYPE, SUB_TYPE))
    return f"{types} ({sub_types})".strip() if sub_types else types


def stat_lines(models: Sequence[ModelView]) -> str:
    """One line for those alike; where there are several, each says whose it is."""
    lines, types = model_lines(models), [model.type_line for model in models]
    captions = [f"{line.count} × {line.name}" if len(lines) > 1 else "" for line in lines]
    profiles = [_less_type(line.profile, types) for line in lines]
    return stat_table(list(zip(captions, profiles, strict=True)))


def _less_type(profile: ProfileView, types: Sequence[str]) -> ProfileView:
    """Community profiles have a column for the type, which the model's heading already gives."""
    given = [words(line) for line in types]
    kept = (
        s
        for s in profile.stats
        if not (s.value[:3].isalpha() and any(words(s.value) <= each for each in given))
    )
    return replace(profile, stats=tuple(kept))


def facts(wargear: str, rules: Iterable[RuleView]) -> str:
    """Wargear, rules and traits, a line each."""
    rules = tuple(rules)
    lines = {
        "Wargear": wargear,
        "Rules": rule_links(filter(is_special, rules)),
        "Traits": rule_links(rule for rule in rules if rule.kind == TRAIT),
    }
    rows = "".join(
        f'<tr><td width="{_LABEL_WIDTH}" class="muted">{label}</td><td>{line}</td></tr>'
        for label, line in lines.items()
        if line
    )
    return f'<table class="small" cellspacing="0" cellpadding="1">{rows}</table>' if rows else ""


def wargear_line(holdings: Iterable[tuple[int, Iterable[GearView]]], glossary: Glossary) -> str:
    """From counts of models and what each has. What all have alike needs no number."""
    totals: dict[str, tuple[GearView, int]] = {}
    everyone = 0
    for models, gear in holdings:
        everyone += models
        for item in gear:
            if not item.prime:
                earlier = totals[item.name][1] if item.name in totals else 0
                totals[item.name] = item, earlier + models * item.count
    return ", ".join(
        (f"{total}&nbsp;×&nbsp;" if total != everyone else "") + gear_link(item, glossary)
        for item, total in totals.values()
    )


@lru_cache(maxsize=1024)
def gear_details(gear: GearView, glossary: Glossary, greyed: bool = False) -> str:
    """What an option gives: its weapons' profiles, and its rules in a line each."""
    style = "muted" if greyed else ""
    items = list(gear_within([gear]))
    weapons = list(dict.fromkeys(p for item in items for p in of_use(item.profiles, Use.WEAPON)))
    if not weapons and not any(item.rules for item in items):
        return _described_by_name(gear.name, glossary, style)
    on_weapons = {rule.id for profile in weapons for rule in profile.rules}
    rules = list({r.id: r for item in items for r in item.rules if r.id not in on_weapons}.values())
    own = [rule for rule in rules if rule.name.casefold() in gear.name.casefold()][:1]
    told = own or (rules if len(rules) <= _MOST_SUMMARIES and not weapons else [])
    lines = [
        ("" if own else f"{rule_links([rule], style)}: ")
        + summary_html(rule, None if greyed else glossary)
        for rule in told
    ]
    said = " ".join(rule.summary for rule in told)
    if named := [rule for rule in rules if rule not in told and rule.name not in said]:
        lines.append(rule_links(named, style))
    summaries = "".join(map(_summary, lines))
    return weapon_lines(weapons, gear.name, style) + summaries


def weapon_entry(armed: Armed) -> str:
    weapon = armed.weapon
    count = f"{weapon.count} × " if weapon.count != 1 else ""
    title = f"{count}{escape(weapon.name)}{aside(weapon.mount, ', '.join(armed.holders))}"
    return f"<p>{title}</p>{weapon_lines(weapon.profiles, weapon.name)}"


def _described_by_name(name: str, glossary: Glossary, style: str) -> str:
    """An upgrade holds nothing itself, but is often named after what it hands out."""
    if weapons := glossary.find_weapons(name):
        return weapon_lines([profile_view(p) for p in weapons[0].profiles], name, style)
    rules = (rule_view(ref) for ref in glossary.find_rules(name)[:1])
    # A slot of the Transport role has nothing to do with the sub-type of that name.
    meant = (rule for rule in rules if rule.kind not in (TYPE, SUB_TYPE))
    return "".join(_summary(summary_html(rule, None if style else glossary)) for rule in meant)


def _summary(html: str) -> str:
    return f'<p class="small muted">{html}</p>'


def gear_link(gear: GearView, glossary: Glossary) -> str:
    for item in gear_within([gear]):
        for name in (item.name, *(profile.name for profile in item.profiles)):
            if glossary.find_weapons(name):
                return Link(Target.WEAPON, name).around(gear.name)
        if item.rules:
            return Link.to_rule(item.rules[0]).around(gear.name)
    if refs := glossary.find_rules(gear.name):
        return Link.to_rule(rule_view(refs[0])).around(gear.name)
    return escape(gear.name)
