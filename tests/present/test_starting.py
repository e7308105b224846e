from datetime import datetime
from pathlib import Path

import pytest

from armybuilder.engine import Verdict, evaluate
from armybuilder.formats.army.reading import SavedList
from armybuilder.present.starting import library
from armybuilder.present.starting.library import LibraryList, Summary
from armybuilder.present.starting.new_list import NewList
from tests.lists import bundled, case_report
from tests.present.reading import anything, told, words


@pytest.fixture
def new():
    return NewList(bundled(), None)


def row(new, name):
    return next(each for each in new.rows if each.text == name)


def ticked(new, *names):
    for name in names:
        new.toggle(row(new, name))
    return {each.text for each in new.rows if each.icon == "box-on"}


def test_a_third_provenance_replaces_the_second_and_a_click_unticks(new):
    assert new.title == "Provenance: choose up to 2"
    assert ticked(new, "Voidbourne", "Gene-crafted", "Warrior Elite") == {
        "Voidbourne",
        "Warrior Elite",
    }
    assert ticked(new, "Voidbourne") == {"Warrior Elite"}


def test_a_pick_unlocks_what_needs_it(new):
    def allegiance():
        return next(pick for pick in new.picks if pick.name == "Allegiance")

    assert allegiance().choices == ["Loyalist", "Traitor"] and allegiance().held == 0
    new.pick(allegiance().setting_id, "Loyalist")
    assert row(new, "Tainted Flesh").dimmed and "Traitor armies" in row(new, "Tainted Flesh").detail
    ticked(new, "Tainted Flesh")
    assert "Traitor" in new.started("", None).need
    new.pick(allegiance().setting_id, "Traitor")
    assert (allegiance().held, row(new, "Tainted Flesh").dimmed) == (1, False)
    assert new.started("", None)[1:] == ("", None)


def test_a_new_list_has_its_name_its_limit_and_a_way_to_a_second_provenance(new):
    ticked(new, "Voidbourne", "Gene-crafted")
    started = new.started(" Raid ", 1500)
    report = evaluate(started.roster, bundled())
    assert (report.roster.name, report.limit, len(report.detachments)) == ("Raid", 1500, 1)
    assert "Force Commander" in started.need and started.fix.label == "Add a Force Commander"


def test_the_page_tells_what_is_pointed_at_or_else_what_is_chosen(new):
    assert words(new.page()).startswith("Provenance ")
    name = "Survivors of the Dark Age"
    assert words(new.page(row(new, name))).startswith(f"{name} For a mechanised army")
    ticked(new, name, "Warrior Elite")
    said = words(new.page(row(new, name)))
    assert said.startswith(f"{name} and Warrior Elite For a mechanised army")
    assert "+1 LD" in said and "Gain Auto-Repair (5+)" in said
    assert (
        "Units that open Land Raider Carrier, Rhino, Termite "
        "Weapons and options that open Auxilia vexilla In full" in said
    )
    assert "The rules that it names Auto-Repair (5+): " in said


def test_a_list_is_summed_up_the_same_checked_or_as_saved():
    report = case_report("army-3000-mining-clans")
    figures = "Mining clans", "legal", 2987, 3000
    assert library.summary_of(report) == (*figures, "Loyalist · Kinfolk Helots, Industrial Levy")
    assert library.summary_as_saved(SavedList(report.roster, 2987, Verdict.LEGAL))[:4] == figures


def test_the_library_has_the_player_s_lists_and_then_the_examples_by_size():
    def listed(is_example, *summary):
        return LibraryList(
            Path("a.army"), datetime(2020, 3, 7, 9), 1, is_example, Summary(*summary)
        )

    lists = [
        listed(True, "Big", "legal", 2000, None, "Traitor"),
        listed(False, "Mine", "illegal", 510, 500, "Loyalist"),
        listed(True, "Small", "legal", 900, 1000, "Traitor"),
        listed(False, "Unread"),
    ]
    rows = library.library_rows(lists, anything, searching=False)
    assert told(rows) == [
        "Saved | 2 lists · 1 to check",
        "Mine | Loyalist | 510 / 500 pts | Illegal | 7 Mar 2020, 09:00",
        "Unread | a.army | Checking… | 7 Mar 2020, 09:00",
        "Examples",
        "Small | Traitor | 900 / 1,000 pts | Legal",
        "Big | Traitor | 2,000 pts | Legal",
    ]
    assert [len(each.actions) for each in (rows[1], rows[-1])] == [
        2,
        1,
    ]  # An example is never binned.
    assert rows[1].value is lists[1]
    none = library.library_rows(lists, lambda name, detail: False, searching=True)
    assert told(none) == ["Saved", "No list has that name."]
