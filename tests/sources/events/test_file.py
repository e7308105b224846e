import pytest

from armybuilder.app.events.rules import read_rules, rules_of
from armybuilder.files.errors import InputError
from armybuilder.sources.events.editing import rewritten
from armybuilder.sources.events.schema import EventFile, parse_event

BY_HAND = """\
# Agreed at the club.
name = "Winter muster"
points = 1500  # Each.

[[limits]]
of = "Unique"  # No heroes.
max = 0

# Tanks ran riot last year.
[[limits]]
of = "Armour"
max = 1  # Or two?
"""


def changed(text, **values):
    file = EventFile.model_validate(parse_event(text).model_dump(by_alias=True) | values)
    written = rewritten(text, file)
    assert parse_event(written) == file
    return written


def test_the_form_changes_only_what_differs():
    assert changed(BY_HAND) == BY_HAND
    limits = [{"of": "Unique", "max": 0}, {"of": "Armour", "max": 2}]
    expected = BY_HAND.replace("1500", "2000").replace("max = 1", "max = 2")
    assert changed(BY_HAND, points=2000, limits=limits) == expected


def test_comments_outlive_the_limit_above_them():
    written = changed(BY_HAND, limits=[{"of": "Armour", "max": 1}, {"of": "Flamer", "min": 1}])
    assert (
        "Unique" not in written and '# Tanks ran riot last year.\n[[limits]]\nof = "Arm' in written
    )


@pytest.mark.parametrize("text", [BY_HAND, 'name = “x”\nlimits = [{of = "Armour", max = 1}]'])
def test_every_key_can_be_added_and_taken_away(text):
    full = changed(
        text,
        points=1000,
        modes=["Crusade"],
        data={"hash": "abc123", "date": "2025-11-06"},
        house_rules={"units/a b.toml": "\nx = '''\"\"\"\\'''\ngone = true\n[[limits]]\n"},
        team_size=2,
        teams=[{"name": "A", "players": ["Zoë", "Bo"]}],
        limits=[{"of": "allies", "max_percent": 12.5, "except": ["Troops"]}],
    )
    bare = changed(full, points=None, modes=[], data={}, house_rules={}, teams=[], limits=[])
    assert "[" not in bare


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("points = 5", 'the key "name" is missing'),
        ('name = "x"\npoints = "lots"', "points: it should be a whole number"),
        ('name = "x"\n[[limits]]\nof = "Troops"', '"Troops" needs max, min'),
        ('name = "x"\n[[limits]]\nof = "Troops"\nmaximum = 1', 'unknown key "maximum"'),
        ('name = "x"\n[[limits]]\nof = "Troops"\nmax = -1', "limits > number 1 > max"),
        ('name = "x"\n[[limits]]\nof = "Troops"\nmax = true', "should be a whole number"),
        ('name = "x"\n[[limits]]\nof = "Troops"\nmax = 1\nmin = 2', "is above its maximum"),
        ('name = "x"\n[[limits]]\nof = "Troops"\nmax_percent = 20', "needs the event's points"),
        ('name = "x"\n[[limits]\n', "line 2: not valid TOML"),
        ('name = "x"\n[house_rules]\n"a.toml" = "[[units]]"', "house_rules: a.toml"),
    ],
)
def test_a_mistake_names_the_file_place_and_cause(tmp_path, text, words):
    (file := tmp_path / "event.toml").write_text(text)
    with pytest.raises(InputError, match=r"event\.toml") as raised:
        read_rules(file)
    assert words in str(raised.value)


def test_a_new_file_is_laid_out_for_reading():
    values = {"name": "x", "data": {"hash": "ab"}, "limits": [{"of": "Troops", "max": 1}] * 2}
    limit = '[[limits]]\nof = "Troops"\nmax = 1\n'
    expected = f'name = "x"\n\n[data]\nhash = "ab"\n\n{limit}\n{limit}'
    assert rewritten("", EventFile.model_validate(values)) == expected


def test_figures_may_be_in_quotes():
    file = parse_event(
        'name = "x"\npoints = "1,500"\nlimits = [{of = "allies", max_percent = "20%"}]'
    )
    assert (file.points, file.limits[0].max_percent) == (1500, 20)


def test_unknown_names_and_modes_are_mistakes_with_the_nearest():
    limit = '[[limits]]\nof = "Troops"\nmax = 1\nexcept = "Levi Troop"'
    names, modes = rules_of(f'name = "x"\nmodes = "Crusaed"\n{limit}').event.mistakes
    assert 'did you mean "Levy Troop"' in names and 'did you mean "Crusade"' in modes
