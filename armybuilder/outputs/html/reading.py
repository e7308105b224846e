"""The army as the window's reading view shows it."""

from armybuilder.outputs.html.templates import templates
from armybuilder.present.play.briefing import Briefing
from armybuilder.present.play.rules import RuleEntry

_RULE = '{% from "parts.html" import prose %}<p><b>{{ rule.title }}</b></p>{{ prose(rule.text) }}'


def reading_page(army: Briefing) -> str:
    return templates().get_template("reading.html").render(army=army)


def rule_page(rule: RuleEntry) -> str:
    return templates().from_string(_RULE).render(rule=rule)
