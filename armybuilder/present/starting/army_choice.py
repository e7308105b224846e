"""What a Provenance, or a pair of them, would mean for an army that has no units yet."""

from collections.abc import Sequence
from html import escape
from itertools import islice

from armybuilder.catalogue.english import listed
from armybuilder.catalogue.glossary import Glossary
from armybuilder.engine import Choice, Report, RuleView, edits, evaluate, rule_view
from armybuilder.present.editor.choices import with_choices
from armybuilder.present.editor.impact import grouped_lines, impact_of, lines_under
from armybuilder.present.reference.pages import rule_texts, section
from armybuilder.present.richtext.links import Link
from armybuilder.present.richtext.markdown import markdown_html, summary_html

_MOST_SAMPLED = 30


def sample_army(draft: Report) -> Report:
    """One of each unit that is open to any such army, whether or not it has a slot."""
    catalogue = draft.catalogue
    roster = edits.add_primary(draft.roster, catalogue)
    report = evaluate(roster, catalogue)
    if force_id := report.forces[-1].id:
        offers = (each for each in report.unit_offers(force_id) if not (each.hidden or each.locked))
        for offer in islice(offers, _MOST_SAMPLED):
            roster = edits.add_unit(roster, catalogue, force_id, offer.key)
    return evaluate(roster, catalogue)


def introduction(setting_name: str, glossary: Glossary) -> str:
    rules = [ref.rule for ref in glossary.find_rules(setting_name)[:1]]
    advice = '<p class="prose muted">Point at one to read it. You can change your mind later.</p>'
    texts = (markdown_html(rule.text, glossary, rule.id) for rule in rules)
    return "".join((_title(setting_name), *texts, advice))


def one_choice(choice: Choice, glossary: Glossary) -> str:
    rules = choice.gear.rules[:1]
    texts = (markdown_html(rule.text, glossary, rule.id) for rule in rules)
    purpose = f'<p class="prose"><b>{escape(choice.purpose)}</b></p>' if choice.purpose else ""
    return "".join((_title(choice.name), purpose, *texts, _named_in(rules, glossary)))


def chosen_together(sample: Report, setting_id: int, choices: Sequence[Choice]) -> str:
    setting = next(each for each in sample.settings if each.id == setting_id)
    before, after = (
        evaluate(with_choices(sample, setting, some), sample.catalogue) for some in ((), choices)
    )
    impact, glossary = impact_of(before, after), sample.catalogue.glossary
    units = [name for name, holders in impact.opened.items() if holders == ["a unit"]]
    options = [name for name in impact.opened if name not in units]
    rules = [rule for choice in choices for rule in choice.gear.rules[:1]]
    return "".join(
        (
            _title(listed([choice.name for choice in choices], "and")),
            *(f'<p class="prose">{escape(each.purpose)}</p>' for each in choices if each.purpose),
            lines_under("What changes", grouped_lines(impact.changes, glossary), "muted"),
            lines_under("Units that open", _one_line(units), "good"),
            lines_under("Weapons and options that open", _one_line(options), "good"),
            section("In full", rule_texts(rules, glossary)),
            _named_in(rules, glossary),
        )
    )


def _named_in(rules: Sequence[RuleView], glossary: Glossary) -> str:
    """A line for each special rule that the texts name, so that none needs looking up."""
    mentions = (each.ref for rule in rules for each in glossary.mentions(rule.text))
    named = (rule_view(ref) for ref in mentions if ref.rule.when)
    lines = (
        f'<p class="prose">{Link.to_rule(rule).around(rule.title)}: {summary_html(rule)}</p>'
        for rule in dict.fromkeys(named)
    )
    return section("The rules that it names", "".join(lines))


def _title(text: str) -> str:
    return f'<p class="title">{escape(text)}</p>'


def _one_line(names: Sequence[str]) -> list[str]:
    return [escape(", ".join(names))] if names else []
