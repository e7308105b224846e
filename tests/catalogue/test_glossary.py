import pytest

from armybuilder.catalogue.glossary import Glossary, Weapon
from armybuilder.catalogue.info import Rule

GLOSSARY = Glossary(
    [
        Rule("heavy-x", "Heavy (X)", "…"),
        Rule("heavy", "Heavy", "…", kind="sub-type"),
        Rule("blast", "Blast (X)", "…"),
        Rule("fall-back", "Fall Back", "…", aliases=("Falls Back",)),
        Rule("force", "Force", "…", linked=False),
    ],
    [Weapon("Blast pistol", ())],
)


@pytest.mark.parametrize(
    ("text", "linked"),
    [
        ('Heavy (FP), Blast (3")', [("Heavy (FP)", "heavy-x"), ('Blast (3")', "blast")]),
        ("has the Heavy sub-type", [("Heavy sub-type", "heavy")]),
        ("a Blast that Falls Back", [("Blast", "blast"), ("Falls Back", "fall-back")]),
        ("Militia Heavy Weapons: Blast pistol, Blasted, blast, Force", []),
    ],
)
def test_rule_names_in_a_text_become_links(text, linked):
    assert [(text[m.start : m.end], m.ref.rule.id) for m in GLOSSARY.mentions(text)] == linked


def test_a_name_finds_its_rule_with_the_value_filled_in():
    assert [ref.name for ref in GLOSSARY.find_rules("heavy (D)")] == ["Heavy (D)"]
    assert [ref.rule.id for ref in GLOSSARY.find_rules("Heavy")] == ["heavy", "heavy-x"]
