"""The header's pickers, on data with more army-wide choices than ours."""

import pytest

from armybuilder.present.editor import choices
from tests.present.reading import told
from tests.present.skirmish import heresy, setting


@pytest.fixture
def with_settings(tmp_path):
    return lambda **most: heresy(tmp_path, *(setting(*each) for each in most.items()))


@pytest.mark.parametrize(
    ("most", "captions", "more"),
    [
        ({"oath": 2, "rite": 2}, ["Oath", "Second Oath", "Rite", "Second Rite"], []),
        ({"oath": 1, "rite": 2, "vow": 2}, ["Oath", "Rite", "Second Rite"], ["Vow"]),
        ({"oath": 3, "rite": 1}, ["Rite"], ["Oath"]),
    ],
)
def test_what_does_not_fit_in_four_pickers_goes_under_more(with_settings, most, captions, more):
    report = with_settings(**most).report
    picks = choices.picks_of(report)
    assert [pick.caption for pick in picks] == captions + ["More choices"] * len(more)
    assert [(p.text, p.at_fault) for p in picks if p.setting_id == choices.MORE] == [
        (name, False) for name in more
    ]
    assert told(choices.more_rows(report)) == [f"{name} | None" for name in more]


def test_a_setting_under_more_gives_its_choices_or_its_fault(with_settings):
    army = with_settings(oath=3)
    oath = army.report.settings[0].id
    army.give(oath, "oaths/oath a")
    (row,) = choices.more_rows(army.report)
    assert (row.detail, row.icon, row.value) == ("Oath A", "", oath)
    for _ in range(3):
        army.give(oath, "oaths/oath b")
    (row,) = choices.more_rows(army.report)
    assert (row.detail, row.icon) == (*army.errors, "error")
    assert choices.picks_of(army.report)[-1].at_fault


def test_a_choice_that_may_be_left_out_offers_none(with_settings):
    army = with_settings(oath=1)

    def rows():
        return choices.only_place_rows(army.report, army.report.settings[0])

    assert [(row.text, row.icon == "radio-on") for row in rows()[-2:]] == [
        ("Oath C", False),
        ("None", True),
    ]
    army.roster = rows()[0].value
    army.roster = rows()[1].value
    assert [row.text for row in rows() if row.icon == "radio-on"] == ["Oath B"]
