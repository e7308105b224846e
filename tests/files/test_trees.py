import struct
import unicodedata
import zipfile

import pytest

from armybuilder.files import limits
from armybuilder.files.archives import unzip_single
from armybuilder.files.errors import InputError
from armybuilder.files.parsing import parse_json, parse_xml
from armybuilder.files.trees import content_hash, read_tree
from tests.files.zips import zipped
from tests.outside import shared_path

ENDINGS = (".cat", ".gst", ".catz")
WANTED = {"Game.GST": b"game", "armies/Légion.cat": b"army"}
CLUTTER = {"README.md": b"", ".git/a.cat": b"", "armies/._a.cat": b"", "__MACOSX/a.cat": b""}


@pytest.fixture
def read_zip(tmp_path):
    def read(data, name="data.zip"):
        (tmp_path / name).write_bytes(data)
        return read_tree(tmp_path / name, ENDINGS)

    return read


def test_a_folder_gives_its_wanted_files_in_order(tmp_path):
    for name, data in (CLUTTER | WANTED).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(data)
    assert list(read_tree(tmp_path, ENDINGS).items()) == list(WANTED.items())


@pytest.mark.parametrize(
    "rename",
    [
        str,
        "repo-main/{}".format,
        "./{}".format,
        lambda name: f"top/{name}".replace("/", "\\"),
        lambda name: unicodedata.normalize("NFD", name),
    ],
    ids=["flat", "GitHub", "dotted", "Windows", "macOS"],
)
def test_a_zip_reads_like_its_folder(read_zip, rename):
    files = {rename(name): data for name, data in reversed((CLUTTER | WANTED).items())}
    assert list(read_zip(zipped(files)).items()) == list(WANTED.items())


def test_a_zip_is_known_by_its_contents_unless_its_ending_is_wanted(read_zip):
    data = zipped({"a.cat": b"army"})
    assert read_zip(data, "download") == {"a.cat": b"army"}
    assert read_zip(data, "a.catz") == {"a.catz": data}
    assert read_zip(b"army", "a.xml") == {"a.xml": b"army"}


def test_the_hash_depends_on_names_and_contents_but_not_on_wrapping():
    wrapped = {f"a/b/{name}": data for name, data in reversed(WANTED.items())}
    assert content_hash(wrapped) == content_hash(WANTED)
    others = [{}, {"a": b"bc"}, {"ab": b"c"}, {"a": b"bd"}, {"a": b"b", "c": b""}]
    assert len(set(map(content_hash, others))) == len(others)


def test_the_hash_never_changes_because_saved_lists_hold_it():
    assert content_hash({"a.cat": b"army"}).startswith("f38dea8d6dab0170")


@pytest.mark.parametrize("name", ["../a.cat", "x/../../a.txt", "/a.cat", "C:\\a.cat", "..\\a.cat"])
def test_a_path_outside_the_folder_is_refused(read_zip, name):
    with pytest.raises(InputError, match=r"data\.zip: the zip names a path outside its folder"):
        read_zip(zipped({"good.cat": b"", name: b""}))


def test_a_zip_cut_short_anywhere_is_refused(read_zip):
    data = zipped(WANTED)
    for length in range(0, len(data), 7):
        with pytest.raises(InputError, match=r"cut short|not a zip"):
            read_zip(data[:length])


def patched(data, offset, layout, value):
    """The zip with one field of every directory entry changed."""
    head, *entries = data.split(b"PK\x01\x02")
    field = struct.pack(layout, value)
    changed = [entry[: offset - 4] + field + entry[offset - 4 + len(field) :] for entry in entries]
    return b"PK\x01\x02".join([head, *changed])


def test_a_zip_that_unpacks_hugely_is_refused(read_zip):
    with pytest.raises(InputError, match=r"a\.cat: the file is larger than the limit of 24 MB"):
        read_zip(zipped({"a.cat": bytes(limits.MAX_FILE_BYTES + 1)}))
    several = zipped({f"{number}.cat": b"" for number in range(9)})
    with pytest.raises(InputError, match="more than the limit of 192 MB"):
        read_zip(patched(several, 24, "<I", limits.MAX_FILE_BYTES))


def test_a_zip_that_understates_its_size_is_refused(read_zip):
    with pytest.raises(InputError, match="damaged"):
        read_zip(patched(zipped({"a.cat": bytes(100_000)}), 24, "<I", 10))


def test_too_many_files_are_refused(tmp_path, read_zip, monkeypatch):
    monkeypatch.setattr(limits, "MAX_MEMBERS", 3)
    with pytest.raises(InputError, match="more than 3 files"):
        read_zip(zipped(dict.fromkeys("abcd", b"")))
    for name in "abc":
        (tmp_path / name).touch()
    with pytest.raises(InputError, match="more than 3 files"):
        read_tree(tmp_path, ENDINGS)


def test_a_zip_that_cannot_be_unpacked_says_why(read_zip):
    with pytest.raises(InputError, match="password"):
        read_zip(patched(zipped(WANTED), 8, "<H", 0x801))
    with pytest.raises(InputError, match="unusual compression"):
        read_zip(zipped(WANTED, zipfile.ZIP_BZIP2))


def test_a_zipped_roster_holds_one_file():
    assert unzip_single(zipped({"a/b.ros": b"roster", "__MACOSX/._b.ros": b""})) == b"roster"
    assert unzip_single(zipped({".ros": b"unnamed"})) == b"unnamed"
    with pytest.raises(InputError, match="should hold one file, but holds 2"):
        unzip_single(zipped(WANTED))


@pytest.mark.parametrize("name", ["hh3-2025-11.zip", "hh3-2026-08-json.zip"])
def test_the_largest_real_data_is_within_the_limits(name):
    files = read_tree(shared_path(f"catalogues/{name}"), (".cat", ".gst", ".json"))
    assert len(files) > 30
    for file, data in files.items():
        assert len((parse_json if file.endswith(".json") else parse_xml)(data))
