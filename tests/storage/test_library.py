import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from armybuilder.storage.library import library_files, new_list_path, safe_file_name


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("Légion d’Or", "Légion d’Or"),
        ('3rd: "Lucky"/Last?', "3rd Lucky Last"),
        ("../../up", "up"),
        (" . ", "Untitled"),
        ("Two\nlines...", "Two lines"),
        ("con", "con list"),
        ("AUX.v2", "AUX list.v2"),
        ("Auxilia", "Auxilia"),
        ("é" * 300, "é" * 60),
    ],
)
def test_a_name_becomes_a_file_name_that_every_system_accepts(name, stem):
    assert safe_file_name(name) == stem


@given(st.text(st.characters()))
def test_any_name_gives_a_new_file_that_the_library_shows(name):
    path = new_list_path(name)
    path.touch(exist_ok=False)
    assert path in [file.path for file in library_files()]


def test_a_taken_name_gets_a_number_whatever_its_case():
    new_list_path("Levy").touch()
    new_list_path("Levy").touch()
    assert new_list_path("LEVY").name == "LEVY (3).army"


def test_the_library_lists_visible_lists_last_changed_first(home):
    assert library_files() == []
    for age, name in enumerate(["b.army", "Event/a.ARMY", ".a.army", ".sync/a.army", "a.pdf"]):
        path = home / "lists" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(b"list")
        os.utime(path, (1e9 - age, 1e9 - age))
    assert [(file.path.name, file.size) for file in library_files()] == [
        ("b.army", 4),
        ("a.ARMY", 4),
    ]
