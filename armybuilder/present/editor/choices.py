"""Which army-wide choices get pickers, what each offers, and the edit that it makes."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from armybuilder.catalogue.english import singular
from armybuilder.engine import Choice, Report, SettingView, Severity, edits, evaluate
from armybuilder.present.rows import Cell, Row
from armybuilder.present.wording import capitalised, counted
from armybuilder.roster.model import Roster

MOST_PLACES = 2
MORE = 0  # In place of a setting's id.

_MOST_PICKERS = 4
_LONGEST_IN_NARROW = 14
_NONE = "None"
_ORDINALS = ("", "Second ")


class Pick(NamedTuple):
    """What one picker in the header shows."""

    setting_id: int
    place: int
    caption: str
    wide: bool
    text: str
    effect: str
    empty: bool
    at_fault: bool


def header_settings(report: Report) -> list[SettingView]:
    """Those that have pickers of their own, as far as they fit. The rest are under "More"."""
    shown, pickers = [], 0
    for setting in report.settings:
        fits = setting.places <= MOST_PLACES and pickers + setting.places <= _MOST_PICKERS
        if setting.choices and fits and not setting.goes_deeper:
            shown.append(setting)
            pickers += setting.places
    return shown


def picks_of(report: Report) -> list[Pick]:
    at_fault = {problem.at for problem in report.problems if problem.severity is Severity.ERROR}
    picks = []
    for setting in header_settings(report):
        held, several = taken(setting), setting.places > 1
        for place in range(setting.places):
            choice = held[place] if place < len(held) else None
            barred = capitalised(setting.why_no_more) if place else ""
            picks.append(
                Pick(
                    setting.id,
                    place,
                    _ORDINALS[place] + (singular(setting.name) if several else setting.name),
                    several or max(map(len, (setting.name, *setting.chosen))) > _LONGEST_IN_NARROW,
                    choice.name if choice else barred or _NONE,
                    effect_summary(choice) if choice else "",
                    choice is None,
                    setting.id in at_fault and place == last_place(setting),
                )
            )
    if others := _other_settings(report):
        names = ", ".join(dict.fromkeys(setting.name for setting in others))
        faulty = any(setting.id in at_fault for setting in others)
        picks.append(Pick(MORE, 0, "More choices", False, names, "", False, faulty))
    return picks


def more_rows(report: Report) -> list[Row]:
    """The settings without a picker. Each value is an id, whose sheet is to be shown."""
    faults = {problem.at: problem.message for problem in reversed(report.problems)}
    own = report.forces[0].faction
    return [
        Row(
            setting.id,
            setting.name if setting.faction == own else f"{setting.name} ({setting.faction})",
            faults.get(setting.id) or ", ".join(setting.chosen) or _NONE * bool(setting.choices),
            icon="error" if setting.id in faults else "",
            icon_tone="danger",
            value=setting.id,
        )
        for setting in _other_settings(report)
    ]


def _other_settings(report: Report) -> list[SettingView]:
    with_pickers = header_settings(report)
    return [setting for setting in report.settings if setting not in with_pickers]


def last_place(setting: SettingView) -> int:
    """That of its last choice, which is the one to blame."""
    return min(max(len(taken(setting)), 1), setting.places) - 1


def choice_row(choice: Choice, icon: str = "", aside: str = "") -> Row:
    return Row(
        choice.path,
        choice.name,
        "\n".join(
            filter(None, (choice.purpose or effect_summary(choice), capitalised(choice.locked)))
        ),
        icon=icon or ("lock" if choice.locked else ""),
        icon_tone="accent" if icon and choice.count else "muted",
        dimmed=bool(choice.locked),
        cells=(Cell(aside, "accent"),) if aside else (),
        value=choice,
    )


def place_rows(setting: SettingView, place: int, matches: Callable[..., bool]) -> list[Row]:
    """What one place may hold. Each value is a Choice, or None."""
    held = taken(setting)
    mine = held[place] if place < len(held) else None
    return [
        *([Row(_NONE, _NONE)] if matches(_NONE) else []),
        *(
            choice_row(choice, aside="Now" if choice is mine else "")
            for choice in offered(setting)
            if (choice is mine or choice not in held)
            and matches(choice.name, effect_summary(choice))
        ),
    ]


def only_place_rows(report: Report, setting: SettingView) -> list[Row]:
    """For a setting of one choice, each with what it would break. The values are Rosters."""
    choices: list[Choice | None] = [*offered(setting)]
    group = setting.group
    if group and not group.least and not any(choice.standard for choice in setting.choices):
        choices.append(None)
    return [_tried_row(report, setting, choice) for choice in choices]


def taken(setting: SettingView) -> list[Choice]:
    """In the order in which they were picked."""
    held = [choice for choice in setting.choices if choice.count]
    order = {name: place for place, name in enumerate(setting.chosen)}
    return sorted(held, key=lambda choice: order.get(choice.name, 0))


def offered(setting: SettingView) -> list[Choice]:
    return [choice for choice in setting.choices if choice.count or not choice.hidden]


def with_choices(report: Report, setting: SettingView, choices: Sequence[Choice]) -> Roster:
    paths = [choice.path for choice in choices if not choice.standard]
    return edits.set_choices(report.roster, report.catalogue, setting.id, paths)


def with_choice_at(
    report: Report, setting: SettingView, place: int, choice: Choice | None
) -> Roster:
    choices = taken(setting)
    choices[place : place + 1] = [choice] if choice else []
    return with_choices(report, setting, choices)


def enabling_fix(report: Report, setting_id: int) -> edits.Fix | None:
    """An addition that makes the setting's choices legal, such as a Force Commander."""
    for problem in report.problems:
        if problem.at == setting_id and (fix := edits.suggest_fix(report, problem)):
            if len(evaluate(fix.roster, report.catalogue).units) > len(report.units):
                return fix
    return None


def effect_summary(choice: Choice) -> str:
    """That of its own rule, or else the names of those that it brings."""
    brought = (rule.name for item in choice.brings for rule in item.rules)
    return next((rule.summary for rule in choice.gear.rules), "") or ", ".join(brought)


def _tried_row(report: Report, setting: SettingView, choice: Choice | None) -> Row:
    roster = with_choice_at(report, setting, 0, choice)
    after = evaluate(roster, report.catalogue).problems
    caused = [problem.message for problem in after if problem not in report.problems]
    warning = f"Would cause {counted(len(caused), 'problem')}. {caused[0]}" if caused else ""
    current = bool(choice.count) if choice else not taken(setting)
    return Row(
        choice.path if choice else _NONE,
        choice.name if choice else _NONE,
        "\n".join(filter(None, (effect_summary(choice) if choice else "", warning))),
        icon="radio-on" if current else "radio-off",
        icon_tone="accent" if current else "muted",
        value=roster,
    )
