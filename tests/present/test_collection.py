import pytest

from armybuilder.present.collection import lists
from armybuilder.present.collection.marks import marked_lines, marked_offers
from armybuilder.present.collection.stock import Stock
from armybuilder.present.editor.offers import unit_rows
from armybuilder.present.sheet.lines import OptionLine
from armybuilder.roster.collection import Batch, Kind
from tests.formats.bridge.shapes import militia
from tests.present.reading import told
from tests.present.sheet.reading import lines, plain

LEVY, CANNON = Kind("Levy"), Kind("Fire Team", ("Autocannon",))
OWNED = Batch(LEVY, 30, 25, 10), Batch(CANNON, 5, 5, 5), Batch(Kind("Fire Team", ("Mortar",)), 2, 2)


@pytest.fixture
def army():
    """It needs 40 Levy and 3 autocannon teams."""
    army = militia()
    army.take(army.add("Levy Troop"), "Frag grenades")
    army.levy, army.guns = army.add("Levy Troop"), army.add("Fire Support Troop")
    army.take(army.guns, "Autocannon", count=3)
    return army


def test_what_is_still_to_buy_build_and_paint(army):
    assert lists.to_do_list(Stock(army.report, OWNED)).splitlines() == [
        *("Still to do for Test", "43 models · 10 to buy · 15 to build · 30 to paint"),
        *("", "To buy", "  [ ] 10 × Levy"),
        *("", "To build", "  [ ] 15 × Levy"),
        *("", "To paint", "  [ ] 30 × Levy"),
    ]
    assert lists.size_of(OWNED) == "37 models · 15 painted"


def test_the_later_unit_is_the_one_that_goes_short(army):
    assert lists.packing_list(Stock(army.report, OWNED)).splitlines() == [
        *("Packing list for Test", "43 models"),
        *("", "Levy Troop #1", "  [ ] 20 × Levy"),
        *("", "Levy Troop #2", "  [ ] 20 × Levy (10 not owned)"),
        *("", "Fire Support Troop", "  [ ] 3 × Fire Team with Autocannon"),
    ]
    assert "not owned" not in lists.packing_list(Stock(army.report, ()))


def test_magnetised_models_stand_in_after_the_exact_ones(army):
    stock = Stock(
        army.report, (Batch(Kind("Fire Team"), 4, 4, 4, any_weapons=True), Batch(CANNON, 2, 2))
    )
    assert stock.needs[CANNON] == (CANNON, "Fire Support Troop", 3, 0, 0, 2)
    assert stock.left(lambda batch: batch.any_weapons) == 3


@pytest.mark.parametrize(("painted", "levy", "guns"), [(False, 10, 0), (True, 40, 3)])
def test_owning_the_whole_list_adds_only_what_is_lacking(army, painted, levy, guns):
    first, second = Stock(army.report, OWNED[:1]).with_all_owned(painted)
    assert (first.kind, first.owned, first.built, first.painted) == (
        LEVY,
        40,
        40 if painted else 35,
        levy,
    )
    assert second == Batch(CANNON, 3, 3, guns, "Fire Support Troop")
    assert lists.headline(Stock(army.report, (first, second))).endswith("all painted") is painted


def test_the_add_pane_counts_what_is_left_and_can_hide_the_rest(army):
    report = army.report
    offers = report.unit_offers(army.primary)
    rows = list(unit_rows(report, report.force(army.primary), offers))
    assert told(marked_offers(rows, report, OWNED, owned_only=True)) == [
        *("Troops | 2 free", "Levy Troop | none left | 80"),
        *("Support | no free slot", "Fire Support Troop | 4 models left | 80"),  # With mortars.
        f"Hidden: {len(offers) - 2} units that you do not own.",
    ]
    assert len(list(marked_offers(rows, report, OWNED, owned_only=False))) == len(rows)


def test_a_sheet_counts_what_is_left_with_each_weapon(army):
    def marked(unit, owned_only):
        return list(
            marked_lines(
                lines(army, unit, locked_too=False), army.report, army.unit(unit), OWNED, owned_only
            )
        )

    standing, *rest = marked(army.guns, owned_only=True)
    said = {line.name: plain(line) for line in rest if isinstance(line, OptionLine)}
    assert plain(standing) == "Your models: 4 left · all painted"
    assert (said["Autocannon"], said["Mortar"]) == ("Autocannon 2 left", "Mortar 2 left")
    assert said["Fire Team"].endswith(" 4 left") and "Militia vox" in said
    assert "Lascannon" not in said and "Show 6 options that you do not own" in said
    assert "Lascannon" in map(plain, marked(army.guns, owned_only=False))
    assert plain(marked(army.levy, owned_only=False)[0]) == (
        "Your models: 10 to buy · 15 to build · 30 to paint, counting other units of these models"
    )


def test_two_batches_of_one_kind_give_no_more_than_is_needed(army):
    stock = Stock(army.report, (Batch(CANNON, 2, 2), Batch(CANNON, 5, 5)))
    assert (stock.needs[CANNON].to_buy, stock.left(lambda batch: True)) == (0, 4)
    assert [batch.painted for batch in stock.with_all_owned(True, [CANNON])] == [2, 1]


def test_a_miniature_is_known_by_its_chosen_weapons_but_not_by_grenades():
    army = militia("Cyber-augmetics")
    army.take(army.add("Militia Gorgon Transporter"), "Four Sponson Mounted heavy bolters")
    army.take(troop := army.add("Infantry Troop"), "Infantry Sergeant", "Rad grenades")
    army.take(troop, "Grenade launcher")
    assert {str(kind): need.needed for kind, need in Stock(army.report, ()).needs.items()} == {
        "Militia Gorgon with 4x Heavy bolter": 1,
        "Infantry Sergeant": 1,
        "Militia Infantry": 18,
        "Militia Infantry with Grenade launcher": 1,
    }


def test_a_unit_that_is_not_in_the_list_counts_its_own_models(army):
    report, owned = (
        army.report,
        (Batch(Kind("Grenadier"), 9, 9), Batch(Kind("Tank"), 1, 1, unit="Rhino")),
    )
    rows = unit_rows(report, report.force(army.primary), report.unit_offers(army.primary))
    left = {row.text: row.detail for row in marked_offers(rows, report, owned, owned_only=True)}
    assert left["Grenadier Troop"] == "9 models left" and "Levy Troop" not in left
    assert left["Rhino"].startswith("1 model left · Needs")
