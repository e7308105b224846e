"""The lines that put a unit aboard a transport, or a leader with a unit."""

from collections.abc import Iterator
from html import escape

from armybuilder.engine import Report, UnitView, edits
from armybuilder.present.names import unit_labels
from armybuilder.present.richtext.datasheet import aside
from armybuilder.present.riding import in_brief
from armybuilder.present.sheet import reading
from armybuilder.present.sheet.lines import FoldLine, Gap, Key, Line, Mark, OptionLine, Part
from armybuilder.present.wording import counted
from armybuilder.roster.model import JOINS, RIDES_IN, Roster

_FOLD = Key(Part.RIDING)
_VERBS = {
    (RIDES_IN, True): "Embark",
    (RIDES_IN, False): "Disembark",
    (JOINS, True): "Join",
    (JOINS, False): "Leave",
}


def riding_lines(report: Report, unit: UnitView, is_open: reading.IsOpen) -> Iterator[Line]:
    """One folded line, for which no other unit is looked at, until the player wants more."""
    seating = report.seating
    if not (unit in seating.tied or seating.takes_part(unit)):
        return
    carries = seating.carries(unit)
    name = "Passengers" if carries else "Transport and leaders"
    opened = is_open(_FOLD, False)
    yield FoldLine(
        key=_FOLD,
        html=f"<p><b>{name}</b></p>",
        gap=Gap.SMALL,
        name=name,
        open=opened,
        aside=seating.load(unit).tally if carries else _status(report, unit),
    )
    if opened:
        nothing = f"Nothing in the list can {'ride in' if carries else 'carry or join'} it."
        yield from list(_choices(report, unit)) or reading.remark_lines([nothing], ("", name))


def action_name(line: OptionLine, count: int) -> str:
    key, _, _, name = line.key.path
    return f"{_VERBS[key, count > 0]} {name}"


def with_tick(report: Report, key: Key, count: int) -> Roster:
    how, unit_id, partner_id, _ = key.path
    partner = int(partner_id) if count else None
    return edits.set_partner(report.roster, report.catalogue, int(unit_id), how, partner)


def _status(report: Report, unit: UnitView) -> str:
    seating = report.seating
    leaders = len(seating.leaders_of(unit))
    said = (
        "joined" * bool(seating.partner(unit, JOINS)),
        "embarked" * bool(seating.transport_of(unit)),
        counted(leaders, "leader") * bool(leaders),
    )
    return ", ".join(filter(None, said))


def _choices(report: Report, unit: UnitView) -> Iterator[Line]:
    seating, labels = report.seating, unit_labels(report)
    others = [each for each in report.units if each is not unit]
    for title, key, pairs in (
        ("Carries", RIDES_IN, [(other, unit) for other in others]),
        ("Rides in", RIDES_IN, [(unit, other) for other in others]),
        ("Joins", JOINS, [(unit, other) for other in others]),
        ("Joined by", JOINS, [(other, unit) for other in others]),
    ):
        shown = [pair for pair in pairs if _is_offered(report, key, *pair)]
        if shown:
            yield reading.list_name(Key(Part.LIST_NAME, ("", title)), title, 0)
        for mover, partner in shown:
            name = labels[(partner if mover is unit else mover).id]
            taken = seating.partner(mover, key) is partner
            reason = seating.against(mover, key, partner)
            remarks = [reason] if reason else _remarks(report, key, mover, partner)
            if mover is not unit and not (taken or reason):
                remarks.append(_whereabouts(report, mover, labels))
            subject = labels[(mover if key == RIDES_IN else partner).id]
            text = f"<b>{escape(name)}</b>" if taken else escape(name)
            yield OptionLine(
                key=Key(Part.RIDING, (key, str(mover.id), str(partner.id), subject)),
                html=f"<p>{text}{aside(*remarks)}</p>",
                name=name,
                mark=Mark.TICK,
                count=int(taken),
                price="" if reason else _room(report, key, mover, partner, mover is unit),
                locked=bool(reason),
            )


def _is_offered(report: Report, key: str, mover: UnitView, partner: UnitView) -> bool:
    seating = report.seating
    is_aboard = key == RIDES_IN and seating.transport_of(mover) is partner
    is_taken = seating.partner(mover, key) is partner
    return is_taken or (not is_aboard and seating.may_try(mover, key, partner))


def _remarks(report: Report, key: str, mover: UnitView, partner: UnitView) -> list[str]:
    seating = report.seating
    if key == RIDES_IN:
        leaders = len(seating.leaders_of(mover))
        return [f"with {counted(leaders, 'leader')}"] * bool(leaders)
    part = "" if seating.joins_whole(mover) else ", ".join(seating.leading_models(mover))
    return [f"{part} only" * bool(part), seating.cost_of_joining(mover, partner)]


def _whereabouts(report: Report, unit: UnitView, labels: dict[int, str]) -> str:
    said = in_brief(report, unit, labels)
    return said and f"now {said[0].lower()}{said[1:]}"


def _room(report: Report, key: str, mover: UnitView, partner: UnitView, is_own: bool) -> str:
    """On a passenger's sheet, how full the transport is with it aboard."""
    if key == JOINS:
        return ""
    seating = report.seating
    needed, load = seating.places(mover, partner), seating.load(partner)
    if not is_own:
        return counted(needed, "place")
    return load._replace(used=load.used + needed * (mover not in load.passengers)).tally
