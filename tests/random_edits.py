"""Seeded edits of the kinds that a player makes, legal or not."""

from armybuilder.app.starting import new_list
from armybuilder.engine import Choice, edits, evaluate, walk_controls
from tests.lists import bundled

NAMES = ["Old Guard", 'The "Lucky" 3rd', "2x [5 pts]", "Ψ <b>&amp;", "Note: a (favoured)", "=1+1"]
NOTES = ["Holds the left.", "One\n\n- two [10 pts]", "Limit: 5", "a ``` b ```"]


def start():
    return new_list(bundled(), "Random", 2000, choices={"Allegiance": ["Traitor"]})


def random_edit(rng, roster):
    report = evaluate(roster, bundled())
    if not report.detachments:
        return _add_detachment(rng, report)
    if not report.units:
        return _add_unit(rng, report)
    return rng.choice(_EDITS)(rng, report)


def _add_detachment(rng, report):
    offer = rng.choice(report.detachment_offers)
    return edits.add_force(report.roster, bundled(), offer.key, offer.parent_id)


def _add_unit(rng, report):
    force = rng.choice(report.detachments)
    offer = rng.choice(report.unit_offers(force.id))
    return edits.add_unit(report.roster, bundled(), force.id, offer.key)


def _set_count(rng, report):
    unit = rng.choice(report.units)
    choices = [c for c in walk_controls(report.sheet(unit.id)) if isinstance(c, Choice)]
    models = [choice for choice in choices if choice.is_model]
    choice = rng.choice(models if rng.random() < 0.25 else choices)
    count = rng.choice([0, 1, 1, 2, choice.holders, choice.count + 1])
    return edits.set_count(report.roster, bundled(), unit.id, choice.path, count)


def _choose(rng, report):
    setting = rng.choice(report.settings)
    choices = rng.sample([c for c in setting.choices if not c.standard], rng.randrange(3))
    return edits.set_choices(report.roster, bundled(), setting.id, [c.path for c in choices])


def _label(rng, report):
    thing = rng.choice([*report.units, *report.detachments])
    if rng.random() < 0.5:
        return edits.set_custom_name(report.roster, thing.id, rng.choice(NAMES))
    return edits.set_note(report.roster, rng.choice([thing.id, None]), rng.choice(NOTES))


def _favour(rng, report):
    models = [model for unit in report.units for model in unit.models]
    return (
        edits.favour(report.roster, bundled(), rng.choice(models).id) if models else report.roster
    )


def _rearrange(rng, report):
    thing = rng.choice([*report.units, rng.choice(report.detachments)])
    return rng.choice([edits.remove, edits.duplicate])(report.roster, bundled(), thing.id)


def _rename(rng, report):
    return edits.set_name(report.roster, rng.choice(NAMES))


_EDITS = [
    *[_set_count] * 10,
    *[_add_unit] * 3,
    *(_add_detachment, _choose, _label, _favour, _rearrange, _rename),
]
