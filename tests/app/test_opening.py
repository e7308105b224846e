from decimal import Decimal
from pathlib import Path

import pytest

from armybuilder.app.data.game_data import DataNotInstalled, bundled_data, data_sets, load_data
from armybuilder.app.data.list_data import WrongData
from armybuilder.app.document import Document
from armybuilder.app.exporting import export_list
from armybuilder.app.incoming.drift import move_to_data
from armybuilder.app.opening import open_list, open_text
from armybuilder.app.starting import new_list
from armybuilder.engine import evaluate
from armybuilder.files.errors import InputError
from armybuilder.files.folders import bundled_folder
from armybuilder.formats.army.writing import write_army
from tests.app.toy_game import LIST, write_game
from tests.lists import EXPECTED, case_path, case_report, case_text
from tests.outside import shared_path

CASE = "fire-support-autocannons"


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "My lïst.army"
    path.write_bytes(write_army(case_report(CASE)))
    return path


@pytest.mark.parametrize("ending", [".army", ".TXT", ".rosz", ".json", ""])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_list_is_known_by_its_content(saved, ending, encoding):
    for text in (saved.read_text("utf-8"), f"```json\n{saved.read_text()}```", case_text(CASE)):
        other = saved.with_name(f"other{ending}")
        other.write_bytes(text.replace("\n", "\r\n").encode(encoding))
        assert open_list(other).roster == case_report(CASE).roster


def test_a_title_in_brackets_is_not_taken_for_json():
    assert open_text(f"[1,000 pts] Round one\n{case_text(CASE)}").report.points == 280


def test_changed_prices_are_shown_unit_by_unit(saved, home):
    name, before = "fire-support-troop.toml", saved.read_bytes()
    written = (bundled_folder("datasheets") / "units" / name).read_text("utf-8")
    (home / "datasheets" / "units").mkdir(parents=True)
    (home / "datasheets" / "units" / name).write_text(written.replace("points = 50", "points = 62"))
    assert open_list(saved).notes == (
        "The data has changed since this list was saved: "
        "280 to 292 points: Fire Support Troop 120 to 132.",
    )
    assert saved.read_bytes() == before


def test_a_total_that_is_claimed_wrongly_is_noted():
    opened = open_text(case_text(CASE).replace("section", "section [250 pts]"))
    assert (opened.claimed, opened.roster.name) == (250, "Autocannon section")
    assert opened.notes == ("The text says 250 points; they come to 280.",)


def test_missing_data_is_named(game, tmp_path):
    path = tmp_path / "watch.army"
    export_list(open_text(LIST, load_data(game)).report, path)
    with pytest.raises(
        DataNotInstalled, match=r"watch\.army: .*Toy Wars.*not installed$"
    ) as caught:
        open_list(path)
    assert caught.value.wanted.id == "toy"
    with pytest.raises(WrongData, match=r"made with .Toy Wars"):
        open_list(path, bundled_data())
    with pytest.raises(InputError, match=r"line 3: .*River Guard"):
        open_text(LIST)


def test_a_community_list_stays_on_its_set_until_it_is_moved(game):
    data_sets().add(game)
    path = Document.opened(open_text(LIST)).save()
    write_game(game, price=12, year=2024)
    update = data_sets().update(data_sets().installed()[0])
    assert len(update.kept) == 1
    opened = open_list(path)
    assert (opened.report.points, opened.newer_data) == (Decimal("31.5"), update.data_set)
    newer = load_data(opened.newer_data.path)
    moved, drift = move_to_data(opened.report, newer)
    roster = moved.roster
    assert str(drift) == "31.5 to 37.5 points: Wardens 31.5 to 37.5"
    document = Document.opened(opened)
    document.switch("Move to newer data", roster, newer)
    assert document.modified
    document.save()
    assert (open_list(path).report.points, open_list(path).newer_data) == (Decimal("37.5"), None)


@pytest.mark.parametrize("ending", [".ros", ".rosz", ".txt", ".army"])
def test_an_exported_community_list_finds_its_installed_data(game, tmp_path, ending):
    data_sets().add(game)
    report = open_text(LIST).report
    export_list(report, tmp_path / f"out{ending}")
    opened = open_list(tmp_path / f"out{ending}")
    assert (opened.roster, opened.claimed, opened.notes) == (report.roster, report.points, ())


def test_what_is_not_game_data_is_not_installed(tmp_path):
    (tmp_path / "a.cat").write_text("<catalogue")
    with pytest.raises(InputError):
        data_sets().add(tmp_path)
    assert data_sets().installed() == []


def test_a_new_list_opens_with_its_primary_detachment():
    data = bundled_data()
    choices = {"allegiance": ["traitor"], "Mode": ["Crusade"]}
    report = evaluate(new_list(data, "New", 1500, choices=choices), data)
    assert [each.name for each in report.detachments] == ["Crusade Primary Detachment"]
    assert (report.limit, report.settings[0].chosen) == (1500, ("Traitor",))
    with pytest.raises(InputError, match='did you mean "Loyalist"'):
        new_list(data, "New", choices={"Allegiance": ["Loyalst"]})


def test_our_lists_open_on_community_data_through_the_bridge(saved):
    community = load_data(shared_path("catalogues/hh3-2025-11.zip"))
    for path in (saved, case_path(CASE)):
        opened = open_list(path, community)
        assert (opened.catalogue.info, opened.path) == (community.info, None)
        assert opened.report.points == EXPECTED[CASE]["points"]


def test_a_total_that_was_left_behind_by_hand_is_not_blamed_on_the_data():
    notes = open_list(Path(__file__).parents[1] / "cases" / "faults" / "two-armies.army").notes
    assert "The file says 280 points, but the list in it comes to 560." in notes
    assert not any("data has changed" in note for note in notes)
