from datetime import date

import pytest

from armybuilder.files import limits
from armybuilder.files.errors import InputError, WriteError
from armybuilder.files.trees import content_hash, read_tree
from armybuilder.storage.bin import Bin
from armybuilder.storage.datasets.download import Cancelled, repository_in
from armybuilder.storage.datasets.store import DataSets
from armybuilder.storage.history import History
from armybuilder.storage.saving import save_list
from tests.files.faults import fill_disk
from tests.files.zips import zipped
from tests.storage.github import serving

ENDINGS = (".gst", ".cat")
REPOSITORY = "club/skirmish"


def describe(path):
    if "Game.gst" not in read_tree(path, ENDINGS):
        raise InputError("it has no game system", path)
    return "skirmish-id", "Skirmish"


def files_of(edition):
    return {"Game.gst": b"game", "armies/Levy.cat": b"edition %d" % edition}


def archive(edition):
    files = files_of(edition) | {"README.md": b"ignored"}
    return zipped({f"top/{name}": data for name, data in files.items()}, day=(2026, edition, 1))


@pytest.fixture(autouse=True)
def server(monkeypatch):
    """In force for every test here, so that none can reach the real address."""
    with serving() as server:
        monkeypatch.setenv("ARMYBUILDER_GITHUB_URL", server.url)
        monkeypatch.setenv("no_proxy", "*")
        server.publish(REPOSITORY, archive(1))
        yield server


@pytest.fixture
def sets():
    return DataSets(describe)


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "club" / "skirmish"
    (folder / "armies").mkdir(parents=True)
    for name, data in files_of(1).items():
        (folder / name).write_bytes(data)
    return folder


def everything_in(home):
    return {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}


def test_a_folder_is_copied_and_known_by_its_contents(sets, folder):
    result = sets.add(folder)
    (folder / "Game.gst").unlink()
    (data_set,) = DataSets(describe).installed()
    assert result == (data_set, True, (), ())
    assert (data_set.system_id, data_set.name) == ("skirmish-id", "Skirmish")
    assert read_tree(data_set.path, ENDINGS) == files_of(1)
    assert data_set.hash == content_hash(files_of(1))


def test_the_same_data_from_elsewhere_is_one_set_that_still_updates(sets, folder):
    first = sets.add(REPOSITORY).data_set
    assert not sets.add(folder).is_new
    assert sets.installed() == [first]


def test_adding_a_set_again_mends_a_damaged_copy(sets, folder):
    data_set = sets.add(folder).data_set
    data_set.path.write_bytes(b"damaged")
    sets.add(folder)
    assert read_tree(data_set.path, ENDINGS) == files_of(1)


def test_sets_are_ordered_by_their_own_date_not_by_installation(sets, tmp_path):
    for edition in (5, 2):
        (tmp_path / "data.zip").write_bytes(archive(edition))
        sets.add(tmp_path / "data.zip")
    assert [each.date for each in sets.installed()] == [date(2026, 5, 1), date(2026, 2, 1)]
    assert sets.updatable() == sets.installed()[:1]


def test_a_set_is_found_by_hash_name_system_or_source(sets):
    data_set = sets.add(REPOSITORY).data_set
    for text in (data_set.short_hash, "SKIRMISH", "skirmish-id", REPOSITORY):
        assert sets.matching(text) == [data_set]
    assert (sets.with_hash(data_set.hash), sets.with_hash("")) == (data_set, None)
    with pytest.raises(InputError, match='did you mean "Skirmish"'):
        sets.matching("Skirmsh")


def test_what_is_not_game_data_is_refused(sets, folder, home):
    with pytest.raises(InputError, match="no game system"):
        sets.add(folder / "armies")
    (folder / "empty").mkdir()
    with pytest.raises(InputError, match="holds no game data"):
        sets.add(folder / "empty")
    assert everything_in(home) == {}


def test_a_path_is_never_fetched(sets, folder, server, monkeypatch):
    monkeypatch.chdir(folder.parents[1])
    assert not sets.add(REPOSITORY).data_set.from_github
    with pytest.raises(InputError, match="no such file"):
        sets.add("Downloads/data.zip")
    assert server.requests == []


@pytest.mark.parametrize(
    ("text", "repository"),
    [
        (" club/game-3.1 ", "club/game-3.1"),
        ("https://github.com/club/game.git", "club/game"),
        ("github.com/club/game/", "club/game"),
        ("https://github.com/club/game/tree/main", "club/game"),
        ("https://www.GitHub.com/club/game?tab=readme-ov-file#a/b", "club/game"),
        ("https://github.com/club/game#readme", "club/game"),
        ("https://github.com/club/game/blob/master/Game.gst", "club/game"),
        ("https://github.com/club/game/issues/3", "club/game"),
        ("git@github.com:club/game.git", "club/game"),
        ("https://codeload.github.com/club/game/zip/refs/heads/main", "club/game"),
        ("https://github.com/club/game/tree/trial", "club/game@trial"),
        ("https://github.com/club/game/releases/tag/v1.2", "club/game@v1.2"),
        ("https://example.org/club/game", None),
        ("club/..", None),
        ("../game", None),
        ("club/game/more", None),
        ("club/game?x", None),
    ],
)
def test_a_repository_is_named_by_owner_and_name(text, repository):
    assert repository_in(text) == repository


@pytest.mark.parametrize("manner", ["length", "no length", "chunked"])
def test_a_download_follows_the_redirect_and_reports_progress(sets, server, manner):
    server.publish(REPOSITORY, archive(1), manner)
    reports = []
    data_set = sets.add(REPOSITORY, lambda *report: reports.append(report)).data_set
    assert server.requests == [f"/{REPOSITORY}/archive/HEAD.zip", f"/{REPOSITORY}/zip/main"]
    assert reports[-1] == (len(archive(1)), len(archive(1)) if manner == "length" else None)
    assert (data_set.source, data_set.date) == (REPOSITORY, date(2026, 1, 1))


@pytest.mark.parametrize(
    ("data", "manner", "words"),
    [
        (None, "length", "no public repository"),
        (archive(2), "error", "error 503"),
        (archive(2), "cut", "broke off"),
        (archive(2)[:-30], "no length", "cut short"),
        (archive(2), "loop", "error 302"),
        (archive(2), "ftp", "not secure"),
        (b"<html>Sign in to the hotel's network</html>", "length", "not a zip"),
        (b"", "length", "sent nothing"),
        (zipped({"Levy.cat": b""}), "length", "no game system"),
        (bytes(9000), "length", "download is larger than the limit"),
        (bytes(9000), "no length", "download is larger than the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_failed_update_changes_nothing(sets, server, home, monkeypatch, data, manner, words):
    monkeypatch.setattr(limits, "MAX_ZIP_BYTES", 8192)
    old = sets.add(REPOSITORY).data_set
    before = everything_in(home)
    server.publish(REPOSITORY, data, manner)
    with pytest.raises(InputError, match=f"^{REPOSITORY}: .*{words}"):
        sets.update(old)
    assert everything_in(home) == before


def test_a_stalled_download_times_out(server):
    server.publish(REPOSITORY, archive(1), "stall")
    with pytest.raises(InputError, match="took too long"):
        DataSets(describe, timeout=0.1).add(REPOSITORY)


def test_a_stalled_download_can_be_cancelled(sets, server, home):
    server.publish(REPOSITORY, archive(1), "stall")
    reports = []
    with pytest.raises(Cancelled):
        sets.add(REPOSITORY, lambda *report: reports.append(report), lambda: bool(reports))
    assert everything_in(home) == {}


def test_a_server_that_cannot_prove_itself_is_refused(server):
    with pytest.raises(InputError, match="secure connection could not be made"):
        DataSets(describe, base_url=server.url.replace("http", "https")).add(REPOSITORY)


@pytest.mark.parametrize("writes", [0, 1])
def test_a_full_disk_installs_nothing(sets, folder, home, monkeypatch, writes):
    fill_disk(monkeypatch, after_writes=writes)
    with pytest.raises(WriteError, match="disk is full"):
        sets.add(folder)
    assert everything_in(home) == {}


def test_an_update_with_no_change_says_so(sets):
    result = sets.update(sets.add(REPOSITORY).data_set)
    assert result == (sets.installed()[0], False, (), ())


def test_an_update_removes_an_old_set_only_once_no_list_uses_it(sets, server, tmp_path):
    saved = tmp_path / "a.army"
    saved.touch()
    first = sets.add(REPOSITORY).data_set
    sets.note_use(saved, first.hash)
    assert sets.files_using(first) == [saved.resolve()]

    server.publish(REPOSITORY, archive(2))
    second, is_new, removed, kept = sets.update(first)
    assert (is_new, removed, kept) == (True, (), (first,))

    sets.note_use(saved, second.hash)
    server.publish(REPOSITORY, archive(3))
    assert sets.update(second, in_use=[first.short_hash]).kept == (second, first)
    third, _, removed, kept = sets.update(second)
    assert (removed, kept) == ((first,), (second,))
    assert sets.installed() == [third, second]


def test_a_list_that_has_been_moved_still_keeps_its_data(sets, folder, tmp_path):
    old = sets.add(folder).data_set
    sets.note_use(tmp_path / "moved.army", old.hash)
    (folder / "Game.gst").write_bytes(b"corrected")
    assert sets.update(old).kept == (old,)
    assert sets.files_using(old) == [tmp_path / "moved.army"]


def saved_on(data_set, sets, path, name=b"Levy"):
    save_list(path, b'%s "hash": "%s"' % (name, data_set.hash.encode()), History())
    sets.note_use(path, data_set.hash)
    return path


def test_a_moved_list_is_named_where_it_now_is_once_that_is_known(sets, folder, tmp_path, home):
    used = sets.add(folder).data_set
    (home / "lists").mkdir()
    path = saved_on(used, sets, tmp_path / "a.army").rename(home / "lists" / "b.army")
    assert sets.files_using(used) == [path]
    path = path.rename(tmp_path / "c.army")
    sets.note_use(path, used.hash)
    assert sets.files_using(used) == [path]
    Bin().purge(Bin().put(path))
    assert sets.files_using(used) == []


def test_a_new_list_under_a_moved_lists_name_does_not_free_its_data(sets, folder, tmp_path):
    (folder / "Game.gst").write_bytes(b"older")
    old, new = sets.add(folder).data_set, sets.add(REPOSITORY).data_set
    saved_on(old, sets, tmp_path / "a.army").rename(tmp_path / "elsewhere.army")
    saved_on(new, sets, tmp_path / "a.army", b"Another")
    assert len(sets.files_using(old)) == 1
    sets.note_use(tmp_path / "elsewhere.army", old.hash)
    saved_on(new, sets, tmp_path / "elsewhere.army")
    assert sets.files_using(old) == []


@pytest.mark.parametrize(("branch", "asked"), [("main", "HEAD"), ("trial/2", "trial/2")])
def test_a_link_to_the_zip_is_fetched_and_updated(sets, server, branch, asked):
    added = sets.add(f"https://github.com/{REPOSITORY}/archive/refs/heads/{branch}.zip").data_set
    sets.update(added)
    assert server.requests.count(f"/{REPOSITORY}/archive/{asked}.zip") == 2


def test_an_update_leaves_sets_from_other_sources(sets, folder, server):
    local = sets.add(folder).data_set
    server.publish(REPOSITORY, archive(2))
    sets.update(sets.add(REPOSITORY).data_set)
    assert local in sets.installed()


def test_removing_a_set_leaves_no_file(sets, folder, home):
    sets.remove(sets.add(folder).data_set)
    assert (sets.installed(), everything_in(home)) == ([], {})


def test_a_damaged_label_hides_only_its_own_set(sets, folder, server):
    server.publish(REPOSITORY, archive(2))
    damaged, whole = sets.add(folder).data_set, sets.add(REPOSITORY).data_set
    damaged.path.with_suffix(".json").write_bytes(b'{"version": 1}')
    assert sets.installed() == [whole]
