import pytest

from armybuilder.app.document import Document
from armybuilder.app.game_data import load_data
from armybuilder.app.library import bin_list, duplicate_list, example_lists, library_lists
from armybuilder.app.opening import open_list, open_text
from armybuilder.files.errors import InputError
from armybuilder.storage.bin import Bin
from tests.app.toy_game import LIST
from tests.lists import case_path


def test_the_examples_are_legal_and_fill_their_limits():
    examples = example_lists()
    assert {example.verdict for example in examples} == {"legal"}
    assert all(example.points > 0.95 * example.limit for example in examples)
    assert examples[-1].limit == 3000
    with pytest.raises(InputError):
        bin_list(examples[0])


def test_the_library_shows_every_list_even_without_its_data(home, game):
    Document.opened(open_list(case_path("bad-two-voxes"))).save_as(home / "x.army")
    duplicate_list(home / "x.army")
    Document.opened(open_text(LIST, load_data(game))).save()
    (home / "lists" / "torn.army").write_text('{"format": ')
    ours, theirs, torn = sorted(library_lists(), key=lambda item: item.verdict)
    assert (ours.verdict, ours.name[-6:], ours.summary[:11]) == ("illegal", "(copy)", "Loyalist · ")
    assert (theirs.name, theirs.points, theirs.limit) == ("Bridge watch", 31.5, 100)
    assert (torn.verdict, torn.points, torn.error[:9]) == ("unreadable", None, "torn.army")


def test_a_binned_list_can_come_back():
    path = duplicate_list(example_lists()[0].path)
    binned = bin_list(library_lists()[0])
    assert library_lists() == []
    assert Bin().restore(binned) == path
