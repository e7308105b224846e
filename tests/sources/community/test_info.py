import pytest

from armybuilder.catalogue.info import Use
from armybuilder.catalogue.markup import plain_markdown
from armybuilder.engine.queries import snapshot
from armybuilder.sources.community.written import node_ids
from tests.sources.community.invented import (
    category,
    change,
    entry,
    group,
    has,
    link,
    upgrade,
)


def profile(name, kind, **columns):
    cells = [{"name": key, "typeId": key, "$text": text} for key, text in columns.items()]
    return {"id": name.lower(), "name": name, "typeName": kind, "characteristics": cells}


@pytest.fixture
def built(army):
    bulky = {"id": "bulky", "name": "Bulky (X)", "description": "It is ^^big^^. Very big."}
    bulky |= {"publicationId": "book", "page": 12, "alias": ["Large", "Hefty"]}
    dodge = profile("Dodge", "Reaction", Summary="Step aside.", Trigger="A shot.", Cost="1")
    bow = profile("Bow", "Ranged", AP="5", **{"Special Rules": "Bulky (1, 2), Unheard of"})
    heavy = {
        "id": "heavy",
        "rules": [{"id": "h", "name": "Heavy Sub-Type", "description": "Slow."}],
    }
    stats = profile("Scout", "Profile", M="6", W="1")
    stats["modifiers"] = [change("increment", "M", 1, has("bow"))]
    scout = entry(
        "scout",
        type="model",
        profiles=[stats, dodge],
        categoryLinks=[category("heavy")],
        infoLinks=[link("i", "bulky", "rule", modifiers=[change("set", "name", "Bulky (3)")])],
        selectionEntries=[upgrade("bow", profiles=[bow], defaultAmount=1)],
    )
    books = [{"id": "book", "name": "Field Guide"}]
    built = army(scout, sharedRules=[bulky], categoryEntries=[heavy], publications=books)
    built.add("scout")
    return built


def test_a_model_shows_its_type_its_valued_rules_and_its_prose_profiles_as_rules(built):
    (model,) = built.report.units[0].models
    assert [profile.use for profile in model.profiles] == [Use.MODEL]
    assert model.profiles[0].stats[0].explanation == "M 7: 6, +1 Bow"
    assert [(r.name, r.kind, r.value, r.summary, r.source) for r in model.rules] == [
        ("Dodge", "reaction", "", "Step aside.", ""),
        ("Bulky (3)", "special rule", "3", "It is big. Very big.", "Field Guide, p. 12"),
        ("Heavy", "sub-type", "", "Slow.", ""),
    ]
    assert model.rules[0].text == "**Trigger:** A shot.\n\n**Cost:** 1"


def test_a_weapon_is_linked_to_the_rules_that_it_names(built):
    (weapon,) = built.report.units[0].weapons
    assert [(rule.id, rule.value) for rule in weapon.profiles[0].rules] == [("bulky", "1, 2")]


def test_the_glossary_holds_rules_prose_and_weapons(built):
    glossary = built.data.glossary
    assert glossary.find_rules("hefty")[0].rule is glossary.rule("bulky")
    assert [found.ref.name for found in glossary.mentions("Dodge, Bulky (2)")] == [
        "Dodge",
        "Bulky (2)",
    ]
    assert glossary.find_weapons("bow")[0].profiles[0].values[0] == "5"


def test_a_snapshot_keeps_what_the_data_wrote(built):
    written = snapshot(built.report.units[0].node)
    assert [profile.name for profile in written.profiles] == ["Scout", "Dodge"]
    assert written.profiles[0].characteristics[0] == ("M", "M", "7")
    assert [(r.name, r.text) for r in written.rules] == [("Bulky (3)", "It is ^^big^^. Very big.")]


def test_a_links_id_is_left_out_of_the_ids_of_what_is_written_on_it(army):
    arms = group("arms", entryLinks=[link("W", "bow")])
    scout = entry("scout", entryLinks=[link("G", "arms", "selectionEntryGroup")])
    built = army(
        sharedSelectionEntries=[scout, upgrade("bow")],
        sharedSelectionEntryGroups=[arms],
        entryLinks=[link("L", "scout", entryLinks=[link("V", "bow")])],
    )
    unit = built.add("L")
    taken = [unit, built.give(unit, "G/W"), built.give(unit, "V")]
    assert [node_ids(built.node(each))[:2] for each in taken] == [
        ("L::scout", ""),
        ("L::G::W::bow", "L::G::arms"),
        ("V::bow", ""),
    ]


@pytest.mark.parametrize(
    ("written", "markdown"),
    [
        ("**^^Fear^^**\xa0works.\nTwice.", "**Fear** works.\n\nTwice."),
        ("Either:\n • this\n • that\nDone", "Either:\n\n- this\n- that\n\nDone"),
        ("| a | b<br>c |\n|---|---|", "| a | b c |\n|---|---|"),
        ("<img src=x> ![a](b) 2 < 3", "\\<img src=x> ![a]\\(b) 2 < 3"),
    ],
)
def test_markup_becomes_plain_markdown(written, markdown):
    assert plain_markdown(written) == markdown
