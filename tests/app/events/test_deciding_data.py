import pytest

from armybuilder.app.batch.checking import check_list
from armybuilder.app.data.game_data import data_sets
from armybuilder.app.data.list_data import at_event
from armybuilder.app.events.rules import rules_of
from armybuilder.app.exporting import export_list
from armybuilder.app.opening import open_list
from armybuilder.files.folders import bundled_folder, user_folder
from armybuilder.sources.datasheets.loading import own_datasheets
from armybuilder.sources.events.editing import rewritten
from armybuilder.sources.events.schema import checked_event
from tests.events import EVENT, army, send
from tests.formats.invented import write_skirmish

WARDENS = "Faction: Hill Wardens\nHost\n  Pike Guard"


def entered(file, text, to):
    export_list(at_event(open_list(file).report, rules_of(text).event), to)
    return to


def test_a_list_carries_its_event_but_the_organisers_copy_decides(tmp_path):
    lax = EVENT.replace("max = 1", "max = 2")
    saved = entered(send(tmp_path, "a.txt", army(2)), lax, tmp_path / "a.army")
    own = check_list(saved)
    assert (own.verdict, own.event, own.limit) == ("legal", "Muster", 600)
    assert check_list(saved, rules=rules_of(EVENT)).verdict == "illegal"
    assert at_event(own.report, None).roster.event is None


@pytest.mark.parametrize("damage", [("Tank", "Tnak"), ("points =", "points")])
def test_a_list_whose_event_is_damaged_opens_whole_but_does_not_pass(tmp_path, damage):
    saved = entered(send(tmp_path, "a.txt", army()), EVENT, tmp_path / "a.army")
    saved.write_text(saved.read_text().replace(*damage))
    report = open_list(saved).report
    assert (report.verdict, report.points) == ("unchecked", 160)
    assert report.roster.event.text == EVENT.replace(*damage)


def test_house_rules_count_only_if_the_event_includes_them(tmp_path):
    sheet = (bundled_folder("datasheets") / "units" / "command-troop.toml").read_text()
    (own := user_folder("datasheets") / "units").mkdir(parents=True)
    (own / "command-troop.toml").write_text(sheet.replace("points = 70", "points = 75"))
    file = send(tmp_path, "a.txt", army())
    assert (check_list(file).points, check_list(file, rules=rules_of(EVENT)).points) == (165, 160)
    text = rewritten("", checked_event({"name": "E", "house_rules": own_datasheets()}))
    saved = entered(file, text, tmp_path / "a.army")
    (own / "command-troop.toml").unlink()
    assert check_list(file, rules=rules_of(text)).points == open_list(saved).report.points == 165


def test_the_set_that_the_event_names_decides(tmp_path):
    old = data_sets().add(str(write_skirmish(tmp_path / "old", 10))).data_set
    data_sets().add(str(write_skirmish(tmp_path / "new", 12)))
    file = send(tmp_path, "a.txt", WARDENS)

    def checked(data):
        result = check_list(file, rules=rules_of(f'name = "E"\n[data]\n{data}'))
        return result.verdict, result.points

    assert checked(f'hash = "{old.short_hash}"') == ("legal", 15)
    assert checked("") == ("legal", 17)
    assert checked('hash = "abc123"')[0] == checked("date = 2001-01-01")[0] == "unchecked"
