import subprocess
import sys
from dataclasses import replace

import pytest

from armybuilder.app.collecting import Shelf, shelf
from armybuilder.files.errors import InputError, WriteError
from armybuilder.files.folders import collection_file
from armybuilder.formats.collection import read_collection
from armybuilder.present.collection.lists import headline, packing_list, to_do_list
from armybuilder.present.collection.stock import Stock
from armybuilder.roster.collection import Batch, Kind, with_batch
from armybuilder.storage.collection import change_collection, collection_versions, load_collection
from tests.armies import Army
from tests.lists import CASES, case_report

RIFLEMAN, GUNNER = Kind("Militia Infantry"), Kind("Militia Infantry", ("Plasma gun",))
TYPED = """version = 1
# In the blue case.
[[models]]
name = "militia infantry"
owned = 30  # Ten on the sprue.
built = 20
painted = 5

# Borrowed.
[[models]]
name = "Rhino"
owned = 1
"""


@pytest.fixture
def army():
    army = Army()
    army.take(army.add("Infantry Troop"), "Militia Infantry", "Plasma gun")
    army.add("Infantry Troop")
    return army


def jobs(army, *batches):
    return {kind: need[2:] for kind, need in Stock(army.report, batches).needs.items()}


def test_what_is_lacking_is_counted_by_kind_and_weapon(army):
    assert jobs(army, Batch(RIFLEMAN, 30, 20, 5)) == {
        Kind("Infantry Sergeant"): (2, 2, 2, 2),
        RIFLEMAN: (37, 7, 17, 32),
        GUNNER: (1, 1, 1, 1),
    }


def test_a_model_with_any_weapons_stands_in_once_and_only_where_none_fits(army):
    found = jobs(army, Batch(RIFLEMAN, 1, 1, 1, any_weapons=True), Batch(RIFLEMAN, 37, 37, 37))
    assert (found[RIFLEMAN], found[GUNNER]) == ((37, 0, 0, 0), (1, 0, 0, 0))
    found = jobs(army, Batch(RIFLEMAN, 37, 37, 37, any_weapons=True))
    assert found[RIFLEMAN][1] + found[GUNNER][1] == 1


def test_the_lists_to_take_away(army):
    stock = Stock(army.report, (Batch(RIFLEMAN, 30, 30, 30),))
    assert "To buy\n  [ ] 2 × Infantry Sergeant\n" in to_do_list(stock)
    assert "  [ ] 1 × Militia Infantry with Plasma gun" in to_do_list(stock)
    assert packing_list(stock).endswith("  [ ] 19 × Militia Infantry (7 not owned)\n")


@pytest.mark.parametrize("case", CASES[::6])
def test_owning_a_list_takes_one_step_and_a_second_adds_nothing(case):
    report = case_report(case)
    for _ in range(2):
        change_collection(lambda old: Stock(report, old).with_all_owned(painted=True))
    assert sum(batch.painted for batch in load_collection()) == report.model_count
    assert " to " not in headline(Stock(report, load_collection()))


def test_a_change_keeps_what_was_typed_and_the_earlier_version():
    collection_file().write_bytes(TYPED.replace("\n", "\r\n").encode("utf-16"))
    men, rhino = load_collection()
    change_collection(lambda old: with_batch(old, men, men.with_count("painted", 25)))
    change_collection(lambda old: with_batch(old, rhino, replace(rhino, kind=Kind("RHINO"))))
    text = collection_file().read_text(encoding="utf-8")
    assert all(kept in text for kept in ("blue case", "30  # Ten on the sprue.", '"RHINO"'))
    assert load_collection()[0] == Batch(RIFLEMAN, 30, 25, 25)
    assert read_collection(collection_versions()[-1].read()) == (men, rhino)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("version = 1", "version = 2", "newer Army Builder"),
        ("version = 1", "", "must start with version = 1"),
        ("painted", "paintd", 'model 1 ("militia infantry"): unknown key "paintd"; did you mean'),
        ("owned = 1", 'owned = "one"', "owned must be a whole number"),
        ("owned = 1", "owned = -1", "owned must be a whole number"),
        ("owned = 1", "", "it needs a name, and the number owned"),
        ("painted = 5", "painted = 21", "21 are painted, but only 20 built"),
        ("built = 20", "built = 31", "31 are built, but only 30 owned"),
        ('"Rhino"', '"Rhino', "line 11"),
    ],
)
def test_a_file_that_cannot_be_read_is_explained_and_never_written_over(old, new, cause):
    collection_file().write_text(text := TYPED.replace(old, new), encoding="utf-8")
    assert cause in shelf().fault
    with pytest.raises(InputError, match=r"collection\.toml"):
        change_collection(lambda _: ())
    assert collection_file().read_text(encoding="utf-8") == text


def test_a_file_written_meanwhile_is_not_replaced():
    def change(_):
        collection_file().write_text(TYPED, encoding="utf-8")
        return (Batch(GUNNER, 1, 1),)

    with pytest.raises(WriteError, match="another program"):
        change_collection(change)
    assert collection_file().read_text(encoding="utf-8") == TYPED


def test_without_a_file_nothing_of_the_collection_is_loaded():
    script = (
        "import sys; from armybuilder.app.collecting import shelf; shelf(); "
        "print([name for name in sys.modules if '.collection' in name or name == 'tomlkit'])"
    )
    assert shelf() == Shelf()
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


def test_the_history_outlasts_the_file():
    change_collection(lambda _: (Batch(GUNNER, 4, 4),))
    collection_file().unlink()
    change_collection(lambda _: (Batch(RIFLEMAN, 1, 1),))
    assert [read_collection(each.read())[0].owned for each in collection_versions()] == [1, 4]
