"""Our datasheets state each weapon's number and mount; the community's only hint at them."""

import os
from collections import Counter

import pytest

from armybuilder.engine import Choice, edits, evaluate, walk_controls
from armybuilder.formats.bridge.lists import convert
from tests.formats.bridge.shapes import militia
from tests.formats.bridge.test_real_data import community

FULL = bool(os.environ.get("ARMYBUILDER_FULL_SWEEP"))
SETS = ["hh3-2026-07.zip", *(["hh3-2025-11.zip", "hh3-2026-08-json.zip"] if FULL else [])]
SPELLINGS = {
    "quad launcher (frag)": "quad launcher with frag shells",
    "gravis bolt cannon": "gravis heavy bolter battery",
}


def printed_weapons(report):
    found = Counter()
    for weapon in report.units[-1].weapons:
        name = weapon.name.casefold()
        found[SPELLINGS.get(name, name), weapon.mount.casefold()] += weapon.count
    return found


def _case(offer, choice):
    return (offer.name, choice.path) if FULL or "Mounted" in choice.name else choice.name


def every_loadout():
    """Each unit as it comes and with each option, also those that only a Provenance opens.

    Short of a full sweep, an option is tried on the first unit that has it, and on every vehicle.
    """
    plain = militia(side="Traitor")
    provenances = next(s for s in plain.report.settings if s.name == "Provenance").choices
    seen = set()
    for army in (plain, militia(*(choice.name for choice in provenances), side="Traitor")):
        empty = army.roster
        for offer in army.report.unit_offers(army.primary):
            army.roster = empty
            unit = army.add(offer.name)
            yield offer.name, army.report
            for choice in walk_controls(army.report.sheet(unit)):
                if isinstance(choice, Choice) and _case(offer, choice) not in seen:
                    if not choice.locked and not choice.count:
                        seen.add(_case(offer, choice))
                        taken = edits.set_count(army.roster, army.catalogue, unit, choice.path, 1)
                        yield f"{offer.name}, {choice.name}", evaluate(taken, army.catalogue)


@pytest.mark.parametrize("zip_name", SETS)
def test_both_sources_print_the_same_weapons_in_the_same_numbers_on_the_same_mounts(zip_name):
    data, compared, differences = community(zip_name), 0, []
    for name, ours in every_loadout():
        theirs = evaluate(convert(ours.roster, ours.catalogue, data).roster, data)
        # At another price, or with none, that set does not sell this option.
        if theirs.units and theirs.units[-1].points == ours.units[-1].points:
            here, there = printed_weapons(ours), printed_weapons(theirs)
            compared += 1
            if here != there:
                differences.append(f"{name}: {dict(here - there)} here, {dict(there - here)} there")
    assert not differences, "\n".join(differences)
    assert compared > (700 if FULL else 250)


def test_a_bayonet_that_the_data_sells_and_hides_is_printed():
    army = militia()
    army.take(army.add("Infantry Troop"), "Infantry Sergeant", "Bayonet")
    data = community("hh3-2025-11.zip")
    theirs = evaluate(convert(army.roster, army.catalogue, data).roster, data)
    assert printed_weapons(theirs)["bayonet", ""] == 1
