"""The page of a rule or a weapon."""

from collections.abc import Iterable
from html import escape

from armybuilder.catalogue.glossary import Glossary
from armybuilder.catalogue.info import Profile, Rule, RuleRef
from armybuilder.engine import RuleView, profile_view, rule_view
from armybuilder.present.reference.index import CLASSIC, kind_of
from armybuilder.present.richtext.links import Link, Target
from armybuilder.present.richtext.markdown import markdown_html, summary_html
from armybuilder.present.richtext.profiles import weapon_table
from armybuilder.present.wording import dotted


def title(name: str, *about: str) -> str:
    below = escape(dotted(*about))
    return f'<p class="title">{escape(name)}</p><p class="small muted">{below}</p>'


def section(name: str, body: str) -> str:
    heading = f'<p class="caption" style="margin-top: 18px">{escape(name)}</p>'
    return heading + body if body else ""


def rule_texts(rules: Iterable[RuleView], glossary: Glossary) -> str:
    return "".join(
        f'<p style="margin-top: 10px"><b>{Link.to_rule(rule).around(rule.title)}</b></p>'
        + markdown_html(rule.text, glossary, rule.id)
        for rule in dict.fromkeys(rules)
    )


def rule_page(rule: Rule, value: str, glossary: Glossary) -> str:
    view = rule_view(RuleRef(rule, value))
    summary = f"<b>{summary_html(view)}</b>" if view.lead else ""
    brought = [rule_view(info) for info in rule.brings if isinstance(info, RuleRef)]
    weapons = [profile_view(info) for info in rule.brings if isinstance(info, Profile)]
    related = "<br>".join(
        Link(Target.RULE, other.title, other.id).around(other.title)
        + f' <span class="small muted">&nbsp;{escape(kind_of(other))}</span>'
        for other in _related(rule, glossary)
    )
    return "".join(
        (
            title(view.title, kind_of(rule), view.source),
            f'<p style="margin-top: 12px">{summary}</p>' if summary else "",
            markdown_html(view.text, glossary, rule.id),
            section("Comes with", weapon_table(weapons) + rule_texts(brought, glossary)),
            section("See also", related and f'<p class="prose">{related}</p>'),
        )
    )


def weapon_page(name: str, glossary: Glossary) -> str:
    weapons = glossary.find_weapons(name)
    profiles = list(dict.fromkeys(profile_view(p) for weapon in weapons for p in weapon.profiles))
    rules = [rule for profile in profiles for rule in profile.rules]
    rules += [rule_view(ref) for ref in glossary.find_rules(name)]
    return "".join(
        (
            title(name, "Weapon", *dict.fromkeys(profile.source for profile in profiles)),
            weapon_table(profiles),
            section("Rules", rule_texts(rules, glossary)),
        )
    )


def _related(rule: Rule, glossary: Glossary) -> list[Rule]:
    """The older game's entries stand beside each other and the rules that they are named for."""
    classics = [other for other in glossary.rules if other.kind == CLASSIC]
    words = {word for classic in classics for word in classic.name.casefold().split()}
    namesakes = [other for other in glossary.rules if other.bare_name.casefold() in words]
    family = [*classics, *namesakes]
    return [other for other in family if other is not rule] if rule in family else []
