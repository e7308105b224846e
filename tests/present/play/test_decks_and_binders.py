from msgspec.structs import replace

from armybuilder.catalogue.catalogue import HouseRule
from armybuilder.present.comparing.snapshot import snapshot_of
from armybuilder.present.play.binder import Enclosure
from armybuilder.present.play.deck import datasheet_deck
from tests.lists import bundled, case_report


def test_a_deck_of_datasheets_has_each_unit_as_it_comes():
    deck = datasheet_deck(bundled(), ["Levy Troop", "Rhino"], None)
    assert [(unit.label, unit.points) for unit in deck.units] == [
        ("Levy Troop", "80 pts"),
        ("Rhino", "60 pts"),
    ]
    assert (deck.name, deck.caution) == ("Imperialis Militia", "")
    assert {"Expendable (3)", "Pinned"} <= {entry.title for entry in deck.book.entries}
    assert "version 1.1" in deck.stamp and deck.data.startswith(deck.stamp)


def test_it_warns_of_a_house_rule_only_on_a_unit_that_it_holds():
    info = replace(bundled().info, house_rules=(HouseRule("Rhino", "rhino"),))
    levy, rhino = (
        datasheet_deck(replace(bundled(), info=info), [name], None)
        for name in ("Levy Troop", "Rhino")
    )
    assert (levy.caution, rhino.caution) == ("", "House rules")
    assert rhino.data.endswith("House rules: Rhino.")


def test_a_binder_lists_each_entry_even_one_that_could_not_be_read():
    report = case_report("army-3000-mining-clans")
    read, unread = Enclosure(report, "Ann", "Legal"), Enclosure(None, "Bo", "Unreadable")
    assert (read.title, unread.title) == ("Ann: Mining clans", "Bo")
    assert read.cells == (
        *("Ann", "Mining clans", "Imperialis Militia", "2,987", "Legal"),
        snapshot_of(report).fingerprint,
    )
    assert unread.cells == ("Bo", "", "", "", "Unreadable", "")
