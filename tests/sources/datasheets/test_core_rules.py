"""The rule texts as a whole: a game can be played from them alone."""

import re

import pytest

from armybuilder.catalogue.info import PHASE, TOPIC
from armybuilder.files.folders import user_folder
from armybuilder.files.writing import make_folder
from armybuilder.sources.datasheets.loading import lint, load_bundled

_NAME = r"[A-Z][\w-]+"
_PROCEDURE = re.compile(
    rf"\b[a-z]+ ((?:{_NAME} )+(?:Sub-Phase|Phase|Test|Roll|Move|Charge|Step|Attacks?|check))\b"
)


def rule(name):
    return load_bundled().glossary.find_rules(name)[0].rule


def test_every_procedure_that_a_text_names_has_an_entry():
    glossary = load_bundled().glossary
    named = {
        term
        for each in glossary.rules
        if each.kind != "classic"
        for term in _PROCEDURE.findall(each.text)
    }
    assert len(named) > 30
    assert [term for term in named if not glossary.find_rules(term)] == []


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Snap Shots", "except for its Defensive Weapons"),
        ("Vehicle", "every Sponson and Pintle weapon"),
        ("Vehicle", 'D6 hits of Strength 6 and AP "-"'),
        ("Vanguard", 'within 3" of an objective marker, or was when'),
        ("Feel No Pain", "whatever caused the wound"),
        ("Evade", "open to any army"),
        ("Statuses", "Combat Initiative to 1"),
        ("Pinned", "Pursue or Disengage"),
        ("Routed", "takes the place of all its other Statuses"),
        ("Cavalry", "cannot control or contest objectives"),
        ("Automata", "cannot control or contest objectives"),
        ("Reactions", "at most once in a turn"),
        ("Rush", "cannot charge that turn"),
        ("Fall Back", "Initiative plus a D6"),
        ("Saving Throw", "none in melee"),
        ("Specialist", "this model's type"),
        ("Impact", "A Disordered Charge does not trigger it"),
        ("Overwatch", "no cover save and no Shrouded"),
        ("Death or Glory", "Front Armour"),
        ("Tactical Strength", "nobody on a tie"),
        ("Disgraced", "halved"),
        ("Perils of the Warp", "13 minus its Willpower"),
    ],
)
def test_a_text_keeps_the_condition_that_is_easily_lost(name, words):
    assert words in rule(name).text


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Irregulars", "Unless Cavalry"),
        ("Fall Back", "Irregulars die"),
        ("Vanguard", "routing in Combat"),
        ("Disordered Charge", "but an Assault Vehicle"),
        ("Vehicle Damage Table", "Flyer or Super-heavy"),
        ("Joining units", "Paragons join Infantry"),
    ],
)
def test_a_summary_keeps_its_exception_as_it_is_printed_alone(name, words):
    assert words in rule(name).summary


def test_the_phases_come_in_the_order_of_play():
    phases = [each.name.split()[0] for each in load_bundled().glossary.rules if each.kind == PHASE]
    assert phases == ["Deployment", "Start", "Movement", "Shooting", "Assault", "End"]


def test_whatever_the_turn_sheet_needs_is_a_rule():
    glossary = load_bundled().glossary
    needed = {name for each in glossary.rules for name in each.needs}
    assert needed and all(map(glossary.find_rules, needed))
    assert sum(each.kind == TOPIC for each in glossary.rules) > 5


def test_the_allotment_is_the_same_in_figures_and_in_words():
    allotment = rule("Reaction Allotment")
    assert allotment.by_limit == ((0, 1), (1501, 2), (3501, 3), (5001, 4))
    assert "| Up to 1,500 | 1,501-3,500 | 3,501-5,000 | Over 5,000 |" in allotment.text


def test_an_unknown_phase_is_a_mistake():
    own = '[[rules]]\nname = "Dig In"\nwhen = "Shoting Phase"\nsummary = "a"\ntext = "b"\n'
    (make_folder(user_folder("datasheets")) / "own.toml").write_text(own)
    (mistake,) = lint()
    assert 'unknown phase "Shoting Phase"; closest is "Shooting Phase"' in str(mistake)
