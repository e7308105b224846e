"""The top of page one."""

from armybuilder.outputs.pdf.parts.headings import facts, two_ended
from armybuilder.outputs.pdf.parts.look import Look
from armybuilder.outputs.pdf.typeset.marks import Anchor, Line
from armybuilder.outputs.pdf.typeset.strips import Strip, marked, padded, ruled_off, spaced
from armybuilder.outputs.pdf.typeset.text import paragraph, width_of
from armybuilder.present.play.masthead import Masthead
from armybuilder.present.play.runs import Fact, quiet
from armybuilder.present.wording import dotted

_LONGEST_LARGE_TITLE = 60


def masthead(
    look: Look, head: Masthead, width: float, kind: str, handed_in: bool = False
) -> list[Strip]:
    title = look.strong(head.name, 2.4 if len(head.name) <= _LONGEST_LARGE_TITLE else 1.4)
    total = [look.strong(head.points, 2.4), look.strong(f" {head.limit}", 1.2)]
    strips = marked(two_ended(look, [title], total, width), Anchor("top", kind))
    verdict = [look.strong(head.verdict, 1.2, look.accent if head.legal else look.danger)]
    if head.proviso:
        verdict.append(look.strong(f" · {head.proviso}", 1, look.danger))
    strips += two_ended(look, [look.quiet(dotted(kind, head.about))], verdict, width)
    ruled_off(padded(strips, 0, look.em(0.4)), width, look.accent, 1.6)
    strips += spaced(_problems(look, head, width), look.em(0.8))
    lines = [*head.facts, *(head.paperwork if handed_in else ()), Fact("Data", (quiet(head.data),))]
    labels = max(width_of([look.label(label)]) for label, _ in lines) + look.em(1.2)
    return strips + spaced(facts(look, lines, width, min(labels, width / 4)), look.em(0.5))


def _problems(look: Look, head: Masthead, width: float) -> list[Strip]:
    if not head.problems:
        return []
    inset = look.em(1)
    strips = paragraph([look.strong(head.trouble, 1.1, look.danger)], width, x=inset)
    for where, runs in head.problems:
        place = [look.strong(f"{where}: ")] if where else []
        strips += paragraph([*place, *look.spans(runs)], width, x=inset, hang=inset)
    for strip in padded(strips, look.em(0.1), look.em(0.2)):
        strip.marks.append(Line(1.5, 0, 1.5, strip.height + 0.2, look.danger, 3))
    return strips
