import pytest

from armybuilder.app.data.game_data import load_data
from armybuilder.app.document import Document
from armybuilder.app.library import bin_list, check_some, duplicate_list, library_lists
from armybuilder.app.opening import open_list, open_text
from armybuilder.files.errors import InputError
from armybuilder.files.folders import bundled_folder, user_folder
from armybuilder.files.writing import make_folder
from armybuilder.storage.bin import Bin
from tests.app.toy_game import LIST
from tests.lists import case_path


def checked(examples=False):
    return [each for each in check_some(library_lists(), 60) if each.is_example == examples]


def own():
    return [each.summary for each in library_lists() if not each.is_example]


def test_the_examples_are_legal_and_fill_their_limits():
    examples = [each.summary for each in checked(examples=True)]
    assert {example.verdict for example in examples} == {"legal"}
    assert all(example.points > 0.95 * example.limit for example in examples)
    assert max(example.limit for example in examples) == 3000
    with pytest.raises(InputError):
        bin_list(library_lists()[0])


def test_the_library_shows_every_list_even_without_its_data(home, game):
    Document.opened(open_list(case_path("bad-two-voxes"))).save_as(home / "x.army")
    duplicate_list(home / "x.army")
    Document.opened(open_text(LIST, load_data(game))).save()
    (home / "lists" / "torn.army").write_text('{"format": ')
    ours, theirs, torn = sorted((each.summary for each in checked()), key=lambda item: item.verdict)
    assert (ours.verdict, ours.name[-6:], ours.detail[:11]) == ("illegal", "(copy)", "Loyalist · ")
    assert (theirs.name, theirs.points, theirs.limit) == ("Bridge watch", 31.5, 100)
    assert (torn.verdict, torn.points, torn.detail[:9]) == ("unreadable", None, "torn.army")


def test_a_binned_list_can_come_back():
    path = duplicate_list(library_lists()[0].path)
    binned = bin_list(library_lists()[0])
    assert own() == []
    assert Bin().restore(binned) == path


@pytest.fixture
def saved(home):
    document = Document.opened(open_list(case_path("fire-support-autocannons")))
    return document.save_as(make_folder(user_folder("lists")) / "x.army")


def test_names_come_first_and_verdicts_are_remembered(saved):
    assert [each[:3] for each in own()] == [("Autocannon section", "", None)]
    assert sum(bool(each.summary.verdict) for each in check_some(library_lists(), 0)) == 1
    (found,) = checked()
    assert own() == [found.summary] and own()[0][1:4] == ("legal", 280, 1000)


def test_a_changed_file_is_checked_again(saved):
    checked()
    saved.write_text(saved.read_text("utf-8").replace("1000", "100"), "utf-8")
    assert own()[0].verdict == "" and checked()[0].summary.verdict == "illegal"


def test_changed_datasheets_leave_no_old_verdict_on_show(saved):
    checked()
    (sheet,) = bundled_folder("datasheets").rglob("fire-support-troop.toml")
    dearer = sheet.read_text("utf-8").replace("points = 50", "points = 62", 1)
    (make_folder(user_folder("datasheets")) / sheet.name).write_text(dearer, "utf-8")
    assert own()[0].verdict == "" and checked()[0].summary.points == 292


def test_a_damaged_cache_costs_only_time(saved):
    checked()
    (user_folder("cache") / "library.json").write_text('{"values": {"sta')
    assert own()[0].verdict == "" and checked()[0].summary.points == 280
