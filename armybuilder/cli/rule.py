"""`armybuilder rule`: a rule, weapon or characteristic by name."""

import re
from typing import TYPE_CHECKING, Annotated

import typer

from armybuilder.cli.console import DataOption, given_data, say, say_wrapped, table
from armybuilder.files.errors import InputError, did_you_mean

if TYPE_CHECKING:
    from armybuilder.catalogue.info import Profile, RuleRef

_EMPHASIS = re.compile(r"(\*{1,2})(?=\S)([^*\n]+)\1")


def rule(
    name: Annotated[list[str], typer.Argument(metavar="NAME", help='Such as "Bulky (3)" or BS.')],
    data: DataOption = None,
) -> None:
    """Print a rule, weapon or characteristic: ours, or else from the installed data."""
    from armybuilder.app.data.list_data import glossaries

    wanted = " ".join(name)
    known: list[str] = []
    for glossary in glossaries(given_data(data)):
        weapons, rules = glossary.find_weapons(wanted), glossary.find_rules(wanted)
        if weapons or rules:
            break
        known += [each.name for each in glossary.weapons]
        known += [n for each in glossary.rules for n in (each.bare_name, *each.aliases)]
    else:
        advice = did_you_mean(wanted, known)
        raise InputError(f'There is no rule or weapon called "{wanted}"{advice}')
    for weapon in weapons:
        say(f"{weapon.name} (weapon)")
        for profile in weapon.profiles:
            _print_profile(profile, named=len(weapon.profiles) > 1)
        say()
    for ref in rules:
        _print_rule(ref)
        say()


def _print_profile(profile: "Profile", named: bool) -> None:
    from armybuilder.engine import profile_view

    view = profile_view(profile)
    say(f"\n  {view.name}" if named else "")
    for line in table([[stat.name for stat in view.stats], [stat.value for stat in view.stats]]):
        say(f"  {line}")
    for each in view.rules:
        if each.summary:
            say_wrapped(f"- {each.title}: {_plain(each.summary)}", "  ")


def _print_rule(ref: "RuleRef") -> None:
    from armybuilder.engine import rule_view

    view = rule_view(ref)
    say(f"{view.name} ({'; '.join(filter(None, (view.kind, view.source)))})")
    for paragraph in filter(None, (view.lead, *view.text.strip().split("\n\n"))):
        say()
        if paragraph.startswith("|"):
            _print_table(paragraph)
        else:
            # Only a list item starts a new line within a paragraph.
            say_wrapped(_plain(re.sub(r"\n *(?!- | )", " ", paragraph)), "  ")


def _print_table(markdown: str) -> None:
    rows = [_plain(row).strip("|").split("|") for row in markdown.splitlines() if row.strip("|-: ")]
    width = max(map(len, rows), default=0)
    for line in table([*row, *[""] * (width - len(row))] for row in rows):
        say(f"  {line}")


def _plain(markdown: str) -> str:
    return re.sub(r"\\([^\w\s])", r"\1", _EMPHASIS.sub(r"\2", markdown))
