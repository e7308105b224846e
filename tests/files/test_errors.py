import pytest

from armybuilder.files.errors import InputError, nearest


@pytest.mark.parametrize(
    ("error", "text"),
    [
        (InputError("cause", "a.txt", "line 3"), "a.txt, line 3: cause"),
        (InputError("cause", "a.txt"), "a.txt: cause"),
        (InputError("cause", place="line 3"), "line 3: cause"),
        (InputError("cause"), "cause"),
    ],
)
def test_an_input_error_reads_as_file_place_and_cause(error, text):
    assert str(error) == text


def test_naming_the_file_makes_a_copy_of_the_same_kind():
    class MissingData(InputError):
        def __init__(self, system, count):
            super().__init__(f"{system} is missing", place="line 1")
            self.count = count

    error = MissingData("Skirmish", 2)
    named = error.in_file("a.ros")
    assert (type(named), named.count) == (MissingData, 2)
    assert str(named) == "a.ros, line 1: Skirmish is missing"
    assert error.file is None


@pytest.mark.parametrize(
    ("name", "guess"),
    [
        ("ponts", "points"),
        ("LASCANON", "Lascannon"),
        ("fire support", "Fire Support Troop"),
        ("Banana", None),
        ("", None),
    ],
)
def test_nearest_guesses_only_when_close(name, guess):
    assert nearest(name, iter(["points", "Lascannon", "Fire Support Troop", "-"])) == guess
