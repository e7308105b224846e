"""Which army-wide choices get pickers, what each offers, and the edit that it makes."""

from collections.abc import Callable, Sequence
from textwrap import shorten
from typing import NamedTuple

from armybuilder.engine import Choice, Report, SettingView, Severity, edits, evaluate
from armybuilder.present.editor.wording import capitalised
from armybuilder.present.rows import Cell, Row
from armybuilder.present.wording import counted
from armybuilder.roster.model import Roster

MOST_PLACES = 2

_MOST_PICKERS = 4
_LONGEST_SUMMARY = 160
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
    """The army's and its allies', as far as they fit. The rest are rows in the Army pane."""
    shown, pickers = [], 0
    holders = {force.id for force in report.forces if force is report.forces[0] or force.is_frame}
    for setting in report.settings:
        fits = setting.places <= MOST_PLACES and pickers + setting.places <= _MOST_PICKERS
        if setting.force_id in holders and setting.choices and fits:
            shown.append(setting)
            pickers += setting.places
    return shown


def picks_of(report: Report) -> list[Pick]:
    at_fault = {problem.at for problem in report.problems if problem.severity is Severity.ERROR}
    picks = []
    for setting in header_settings(report):
        held = taken(setting)
        for place in range(setting.places):
            choice = held[place] if place < len(held) else None
            barred = capitalised(setting.why_no_more) if place else ""
            picks.append(
                Pick(
                    setting.id,
                    place,
                    _ORDINALS[place] + setting.name,
                    setting.places > 1,
                    choice.name if choice else barred or _NONE,
                    effect_summary(choice) if choice else "",
                    choice is None,
                    setting.id in at_fault and place == last_place(setting),
                )
            )
    return picks


def last_place(setting: SettingView) -> int:
    """That of its last choice, which is the one to blame."""
    return min(max(len(taken(setting)), 1), setting.places) - 1


def choice_row(choice: Choice, icon: str = "", aside: str = "") -> Row:
    return Row(
        choice.path,
        choice.name,
        "\n".join(filter(None, (effect_summary(choice), capitalised(choice.locked)))),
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
    for rule in choice.gear.rules[:1]:
        # Community texts often open with a mere lead-in, such as "It gains the following:".
        if rule.summary and not rule.summary.endswith(":"):
            return rule.summary
        effects = rule.text.removeprefix(rule.summary).replace("*", "")
        return shorten(effects, _LONGEST_SUMMARY, placeholder="…")
    return ""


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
