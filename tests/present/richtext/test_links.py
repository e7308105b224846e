import pytest

from armybuilder.present.richtext.explanations import explanation
from armybuilder.present.richtext.links import Link, Target
from tests.lists import bundled
from tests.present.reading import words


def explained(*link):
    return words(explanation(Link(*link), bundled().glossary))


def test_a_link_survives_any_name():
    link = Link(Target.RULE, 'A/B: "C"', "a/b", '3"')
    assert Link.parse(link.href) == link


@pytest.mark.parametrize("href", ["file:a/b/c", "rule:a/b", "rule:a/b/c/d", ""])
def test_nothing_else_is_a_link(href):
    assert Link.parse(href) is None


def test_a_rule_is_explained_with_its_value_and_a_weapon_with_its_figures():
    bulky = explained(Target.RULE, "", "bulky-x", "7")
    assert bulky.startswith("Bulky (7) ") and bulky.count("7") > 1
    assert explained(Target.WEAPON, "bolter").startswith(
        "Bolter Bolter: R 24, FP 2, RS 4, AP 5, D 1"
    )
    assert explained(Target.HEADING, "WS").startswith("Weapon Skill")
    assert explained(Target.REMARK, "LD 7: <6>") == "LD 7: <6>"
    assert explained(Target.RULE, "Bolter", "unknown") == explained(Target.WEAPON, "Bow") == ""


def test_a_long_rule_is_summed_up_if_a_click_gives_the_rest():
    longest = max(bundled().glossary.rules, key=lambda rule: len(rule.text))
    assert explained(Target.RULE, "", longest.id).endswith("for all of it.")
    assert "for all of it" not in explained(Target.RULE, "", "bulky-x")
