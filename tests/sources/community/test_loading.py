import io
import zipfile

import pytest

from armybuilder.engine import Verdict, edits
from armybuilder.files.errors import InputError
from armybuilder.sources.community.loading import (
    holds_community_data,
    lint_community,
    load_community,
)
from tests.sources.community.invented import (
    SYSTEM,
    Army,
    as_json,
    as_xml,
    catalogue,
    category,
    change,
    entry,
    has,
    link,
    named,
    write_set,
)

RANGERS = catalogue(selectionEntries=[entry("scout", 10)], library=False)


def zipped(files):
    held = io.BytesIO()
    with zipfile.ZipFile(held, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return held.getvalue()


def imports(target, roots=False):
    return [{"targetId": target, "name": target.title(), "importRootEntries": roots}]


def test_every_kind_of_file_mixes_in_a_folder_or_a_zip(tmp_path):
    rangers = catalogue(catalogueLinks=imports("arms"), entryLinks=[link("l", "scout")])
    arms = catalogue("arms", library=True, sharedSelectionEntries=[entry("scout", 17.5)])
    files = {
        "System.GSTZ": zipped({"any name": as_xml("gameSystem", SYSTEM)}),
        "rangers.json": as_json("catalogue", rangers).decode().encode("utf-16"),
        "arms.catz": zipped({"arms.cat": as_xml("catalogue", arms)}),
        "package.json": b"{ not ours",
    }
    (tmp_path / "data").mkdir()
    for name, data in files.items():
        (tmp_path / "data" / name).write_bytes(data)
    (tmp_path / "data.zip").write_bytes(zipped({f"top/{n}": data for n, data in files.items()}))
    for path in (tmp_path / "data", tmp_path / "data.zip"):
        army = Army(path)
        army.add("l")
        assert army.report.costs == {"pts": 17.5}
        assert [f.name for f in army.data.factions.values() if f.playable] == ["Rangers"]
        assert holds_community_data(path)
        assert load_community(tmp_path / "data").info == army.data.info


def test_other_files_are_not_community_data(tmp_path):
    (tmp_path / "list.json").write_text('{"roster": {}}')
    assert not holds_community_data(tmp_path)
    with pytest.raises(InputError, match="no game system or catalogue"):
        load_community(tmp_path)


def test_a_catalogue_alone_asks_for_its_game_system(tmp_path):
    write_set(tmp_path, [RANGERS], write=as_xml)
    with pytest.raises(InputError, match=r"rangers\.cat: there is no game system file"):
        load_community(tmp_path / "rangers.cat")


@pytest.mark.parametrize("write", [as_json, as_xml])
def test_a_file_cut_short_is_refused_by_name(tmp_path, write):
    path = next(write_set(tmp_path, [RANGERS], write=write).glob("rangers.*"))
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(InputError, match=r"rangers\..*cut short"):
        load_community(tmp_path)


def test_a_file_is_read_only_when_a_list_reaches_it_and_damage_then_leaves_it_unchecked(tmp_path):
    write_set(tmp_path, [RANGERS, {**RANGERS, "id": "raiders"}], write=as_xml)
    path = tmp_path / "raiders.cat"
    path.write_bytes(path.read_bytes().replace(b"<costs>", b"<costs><<"))
    data = load_community(tmp_path)
    assert Army(data).report.verdict is Verdict.LEGAL
    assert not data.warnings
    assert Army(data, faction="raiders").report.verdict is Verdict.UNCHECKED
    assert "raiders.cat, line 2: not valid XML" in data.warnings[0]


def test_a_link_that_imports_counts_anywhere_in_the_chain(tmp_path):
    far = [entry("assassin"), entry("private", **{"import": False})]
    catalogues = [
        catalogue(catalogueLinks=imports("middle")),
        catalogue("middle", catalogueLinks=imports("far", True), selectionEntries=[entry("clerk")]),
        catalogue("far", catalogueLinks=imports("rangers"), selectionEntries=far),
    ]
    data = load_community(write_set(tmp_path, catalogues))
    assert list(data.factions["rangers"].options) == ["assassin"]


def test_a_missing_library_is_named_once_with_what_it_takes_away(army):
    links = [link("a", "rhino"), link("b", "rhino"), link("c", "drill")]
    built = army(entry("scout"), catalogueLinks=imports("legions"), entryLinks=links)
    built.add("scout")
    assert built.report.verdict is Verdict.LEGAL
    lacking, left_out = built.data.warnings
    assert 'needs the catalogue "Legions"' in lacking
    assert left_out.endswith("left out: Rhino, Drill.")


def test_lint_finds_ids_that_no_file_defines(tmp_path):
    scout = entry("scout", modifiers=[change("set", "name", "x", has("gone-1"), has("scout"))])
    (fault,) = lint_community(write_set(tmp_path, [catalogue(selectionEntries=[scout])]))
    assert fault.endswith("conditions, which count nothing: gone-1.")


def test_the_newer_of_two_files_with_one_id_is_used(tmp_path):
    write_set(tmp_path, [RANGERS])
    newer = {**RANGERS, "revision": 2, "name": "  Newer"}
    (tmp_path / "z.cat").write_bytes(as_xml("catalogue", newer))
    data = load_community(tmp_path)
    assert data.factions["rangers"].name == "Newer"
    assert data.warnings == ["rangers.json is left out, as it has the same id as z.cat."]


def test_json_values_are_read_by_the_meaning_of_their_field(army):
    cost = {"costTypeId": "pts", "value": "1.0"}
    built = army({"id": 1234, "name": 88, "page": 7, "hidden": "false", "costs": [cost]})
    unit = built.add("1234")
    assert (built.report.unit(unit).name, built.report.unit(unit).source) == ("88", "p. 7")
    assert (built.report.points, built.messages) == (1, [])


def test_an_allys_detachment_under_another_chart_follows_its_own_catalogue(tmp_path):
    theirs = has("raiders", type="instanceOf", scope="primary-catalogue")
    wing = {"id": "wing", "name": "Wing", "modifiers": [change("set", "name", "Raid", theirs)]}
    system = {"forceEntries": [{"id": "band", "name": "Band", "forceEntries": [wing]}]}
    built = Army(write_set(tmp_path, [RANGERS, catalogue("raiders")], system))
    built.detach("wing")
    built.edit(edits.add_force, "wing", built.force, "raiders")
    assert [force.name for force in built.report.forces] == ["Band", "Wing", "Raid"]


def test_a_link_to_a_category_that_no_file_defines_is_dropped(army):
    band = {"id": "band", "name": "Band", "categoryLinks": [category("line")]}
    scout = entry("scout", categoryLinks=[category("gone", True)])
    built = army(scout, system={"categoryEntries": named("line"), "forceEntries": [band]})
    built.add("scout")
    assert built.report.verdict is Verdict.LEGAL
    assert built.data.warnings[0].endswith("left out: gone.")
