"""What a link says for itself when it is hovered over or focused."""

from html import escape

from armybuilder.catalogue.glossary import Glossary
from armybuilder.catalogue.info import RuleRef
from armybuilder.engine import RuleView, profile_view, rule_view
from armybuilder.present.richtext.links import Link, Target
from armybuilder.present.richtext.markdown import markdown_html, summary_html
from armybuilder.present.richtext.profiles import spoken

_LONGEST_TIP = 900
_WIDTH = 380


def linked_rule(link: Link, glossary: Glossary) -> RuleView | None:
    if link.target is Target.HEADING:
        rule = glossary.characteristic(link.name)
    else:
        rule = glossary.rule(link.id) if link.target is Target.RULE else None
    return rule_view(RuleRef(rule, link.value)) if rule else None


def explanation(link: Link, glossary: Glossary) -> str:
    """Rich text for a tooltip; empty if the data has nothing to say."""
    if link.target is Target.REMARK:
        return f"<p>{escape(link.name)}</p>"
    if rule := linked_rule(link, glossary):
        body = markdown_html(rule.text)
        if len(rule.text) > _LONGEST_TIP and link.opens:
            body = f"<p>{summary_html(rule)}</p><p><i>Click, or press Enter, for all of it.</i></p>"
        return _tip(rule.title, body)
    if link.target is Target.WEAPON and (weapons := glossary.find_weapons(link.name)):
        lines = (escape(spoken(profile_view(profile))) for profile in weapons[0].profiles)
        return _tip(weapons[0].name, "".join(f"<p>{line}</p>" for line in lines))
    return ""


def _tip(title: str, body: str) -> str:
    return f'<table width="{_WIDTH}"><tr><td><b>{escape(title)}</b>{body}</td></tr></table>'
