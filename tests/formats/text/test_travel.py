import os
import random
from functools import cache

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from armybuilder.app.opening import open_text
from armybuilder.app.starting import new_list
from armybuilder.outputs.text.styles import Style
from armybuilder.outputs.text.writing import write_text
from tests.formats.text.layouts import battlescribe, contents, grown, new_recruit
from tests.formats.text.travel import ON_THE_WAY, RETYPED, wrapped_by_mail
from tests.lists import bundled, case_report

LAYOUTS = {
    "New Recruit": new_recruit,
    "New Recruit, priced by stack": lambda report: new_recruit(report, False, prefixed=True),
    "New Recruit, wrapped": lambda report: wrapped_by_mail(new_recruit(report)),
    "BattleScribe": battlescribe,
    **{style.value: lambda report, style=style: write_text(report, style) for style in Style},
}
PROVENANCES = ["Warrior Elite", "Legacy of the Great Crusade", "Industrial Levy", "Kinfolk Helots"]
SOAK = bool(os.environ.get("ARMYBUILDER_SOAK"))


def opened(text):
    found = open_text(text, bundled())
    assert not found.doubts
    return found.report


@cache
def regiment():
    report = case_report("army-2000-old-regiment")
    return report, write_text(report)


@cache
def random_list(seed):
    rng = random.Random(seed)
    choices = {"Allegiance": ["Loyalist"], "Provenance": [rng.choice(PROVENANCES)]}
    return grown(rng, new_list(bundled(), "Random", None, choices=choices), bundled(), units=6)


@pytest.mark.parametrize("way", [*ON_THE_WAY, *RETYPED])
def test_our_full_form_reads_the_same_however_it_has_travelled(way):
    report, text = regiment()
    read = opened((ON_THE_WAY | RETYPED)[way](text))
    assert (read.roster.forces, read.limit) == (report.roster.forces, 2000)
    assert read.roster.name.casefold() == "the old regiment"


@settings(max_examples=2000 if SOAK else 50, phases=[Phase.generate])
@given(
    st.integers(0, 100 if SOAK else 3),
    st.sampled_from(list(LAYOUTS)),
    st.sampled_from(list(ON_THE_WAY)),
)
def test_a_random_legal_list_reads_back_from_any_layout_roughed_up(seed, layout, way):
    report = random_list(seed)
    read = opened(ON_THE_WAY[way](LAYOUTS[layout](report)))
    assert report.verdict == read.verdict == "legal"
    assert (read.points, contents(read)) == (report.points, contents(report))
