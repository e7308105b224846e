"""Which control suits an option, and what its line and its group's heading say."""

from collections.abc import Sequence
from html import escape

from msgspec import Struct
from msgspec.structs import replace

from armybuilder.catalogue.english import upper_first
from armybuilder.catalogue.glossary import Glossary
from armybuilder.catalogue.info import Use
from armybuilder.engine import Choice, ChoiceGroup, Control
from armybuilder.present.richtext.datasheet import (
    aside,
    gear_details,
    group_name,
    of_use,
    price_of,
    span,
)
from armybuilder.present.richtext.links import Link
from armybuilder.present.richtext.profiles import stat_table
from armybuilder.present.sheet.lines import Gap, Key, Mark, OptionLine, Part
from armybuilder.present.wording import counted


class Setting(Struct, frozen=True):
    """What the groups around an option ask of it."""

    depth: int = 0
    grouped: bool = False
    uniform: bool = False
    one_only: bool = False
    compulsory: bool = False
    needed: bool = False  # Compulsory, with no standard item to go back to.
    unpriced: bool = False  # Nothing here costs points, so "free" would be noise.
    freed: tuple[str, ...] = ()  # Limits that are full only of what a new choice would replace.
    locked: str = ""  # A reason that the heading already gives.
    unswapped: int = 0  # How many still have the standard item.

    def within(self, group: ChoiceGroup) -> "Setting":
        if self.one_only:
            return self
        swaps = group.most == 1 and (group.holders == 1 or group.uniform)
        return replace(
            self,
            unpriced=self.unpriced or group.prime,
            freed=tuple(c.full for c in group.choices if c.count) if swaps else (),
            grouped=True,
            uniform=self.uniform or group.uniform,
            one_only=group.most == 1,
            compulsory=bool(group.least or group.replaces),
            needed=bool(group.least),
            unswapped=sum(c.count for c in group.choices if c.standard) if group.replaces else 0,
        )


def option_line(choice: Choice, setting: Setting, glossary: Glossary) -> OptionLine:
    mark, most = _mark(choice, setting), choice.most
    for_all = setting.uniform and mark is not Mark.STEPPER
    whole = choice.holders if for_all else 1
    by_model = mark is Mark.STEPPER and choice.holders > 1 and (most or 0) <= choice.holders
    reason = reason_against(choice)
    if reason in setting.freed:
        reason = ""
    style = "muted" if reason and not choice.count else ""
    name = f'<span class="{style}">{escape(choice.name)}</span>'
    if choice.count:
        name = f"<b>{name}</b>"
    notes = ["" if style else _allowance(choice, mark, whole)]
    if reason != setting.locked:
        notes.append(reason)
    details = "" if choice.unknown else gear_details(choice.gear, glossary, bool(style))
    if choice.summary and not details:
        details = f'<p class="small muted">{escape(choice.summary)}</p>'
    if choice.is_model and not choice.unknown:
        details = stat_table([("", p) for p in of_use(choice.gear.profiles, Use.MODEL)])
    several = whole > 1 or (mark is Mark.STEPPER and (most is None or most > 1))
    return OptionLine(
        key=Key(Part.CONTROL, choice.path),
        html=f"<p>{name}{aside(*notes)}</p>",
        depth=setting.depth,
        name=choice.name,
        mark=mark,
        count=choice.count,
        details=details,
        price="" if setting.unpriced and not choice.price else price_of(choice, several),
        whole=whole,
        step=choice.step,
        least=choice.least,
        most=most,
        out_of=choice.holders if by_model and most is not None else None,
        rest=choice.count + setting.unswapped
        if setting.unswapped and not choice.standard
        else None,
        standard=choice.standard,
        compulsory=choice.standard or setting.needed or bool(choice.least),
        locked=bool(reason),
        barred=bool(choice.locked) and not choice.count,
    )


def switch_line(part: Part, name: str, on: bool) -> OptionLine:
    """A tick box that changes what the sheet shows, and nothing in the list."""
    html = f'<p class="muted">{name}</p>'
    return OptionLine(key=Key(part), html=html, gap=Gap.SMALL, name=name, mark=Mark.TICK, count=on)


def is_either_or(group: ChoiceGroup, shown: Sequence[Control]) -> bool:
    """Whether it asks which one of several models the unit is."""
    models = all(isinstance(c, Choice) and c.is_model and not c.unknown for c in shown)
    return (
        models and len(shown) > 1 and group.least == group.most == group.holders == group.count == 1
    )


def model_line(choice: Choice, name: str, types: str, depth: int, gap: int) -> OptionLine:
    """The heading of a kind of model whose number can change."""
    notes = aside(span(choice.least, choice.most), choice.locked)
    return OptionLine(
        key=Key(Part.CONTROL, choice.path),
        html=model_title(name, types, notes),
        depth=depth,
        gap=gap,
        name=choice.name,
        mark=Mark.STEPPER,
        count=choice.count,
        price=price_of(choice, several=True),
        step=choice.step,
        least=choice.least,
        most=choice.most,
        locked=bool(choice.locked),
        is_model=True,
    )


def model_title(name: str, types: str, notes: str = "") -> str:
    types = f' <span class="small">&nbsp;{types}</span>' if types else ""
    return f'<p><span class="model">{escape(name)}</span>{types}{notes}</p>'


def group_title(group: ChoiceGroup, locked: str, at_fault: bool) -> str:
    name = f'<b class="{"muted" if locked else ""}">{escape(group_name(group))}</b>'
    if at_fault:
        ask = _ask(group) if not group.count else "needs attention"
        return f'<p>{name} <b class="small danger">&nbsp;{escape(upper_first(ask))}</b></p>'
    return f"<p>{name}{aside(locked or _ask(group))}</p>"


def by_list(choices: Sequence[Choice]) -> dict[str, list[Choice]]:
    """Under a title for each wargear list, if there are several; what is locked comes last."""
    lists: dict[str, list[Choice]] = {"": []}
    locked = [choice for choice in choices if choice.locked and not choice.is_model]
    free = [choice for choice in choices if choice not in locked]
    several = len({choice.heading for choice in free if not choice.standard}) > 1
    for choice in free:
        lists.setdefault(choice.heading if several and not choice.standard else "", []).append(
            choice
        )
    if locked:
        lists.setdefault("Locked" if several else "", []).extend(locked)
    return lists


def rule_title(link: Link, name: str, granted_by: str) -> str:
    return f"<b>{link.around(name, 'plain')}</b>{aside(granted_by and f'from {granted_by}')}"


def _mark(choice: Choice, setting: Setting) -> Mark:
    if choice.unknown:
        return Mark.TICK
    single = choice.holders == 1 or (setting.uniform and setting.one_only)
    if single and setting.one_only and choice.count <= choice.holders:
        return Mark.RADIO if setting.compulsory else Mark.TICK
    once = choice.most is not None and choice.most <= 1 and choice.count <= 1
    if once and (single or not setting.grouped or (choice.for_one_model and not setting.uniform)):
        return Mark.TICK
    return Mark.STEPPER


def reason_against(choice: Choice) -> str:
    if choice.unknown:
        return "is missing from the data"
    return choice.locked or ("" if choice.count else choice.full)


def _allowance(choice: Choice, mark: Mark, whole: int) -> str:
    most = choice.most
    if mark is not Mark.STEPPER:
        if 0 < choice.count < whole:
            return f"only {choice.count} of {whole}"
        return f"one model of {choice.holders}" if whole == 1 < choice.holders else ""
    if not most or choice.standard or (most == choice.holders and not choice.least):
        return ""
    if most < choice.holders and not choice.least:
        return f"up to {counted(most, 'model')}"
    return span(choice.least, most)


def _ask(group: ChoiceGroup) -> str:
    several = group.holders > 1
    if group.uniform and several:
        return f"{'choose one' if group.least else 'one'} for all {group.holders} models"
    if group.replaces or (several and not group.least and group.most == 1):
        return ""
    if group.least == group.most == 1:
        ask = "" if group.count == group.holders == 1 else "choose one"
    else:
        ask = "up to one" if group.most == 1 else span(group.least, group.most)
    return f"{ask} each" if ask and several else ask
