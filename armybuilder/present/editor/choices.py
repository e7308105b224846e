"""Which army-wide choices get pickers, and the edit that a picker makes."""

from collections.abc import Sequence
from textwrap import shorten

from armybuilder.engine import Choice, Report, SettingView, edits, evaluate
from armybuilder.roster.model import Roster

MOST_PLACES = 2

_MOST_PICKERS = 4
_LONGEST_SUMMARY = 160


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
