"""The lines that attach a unit, or something in it, to another."""

from collections.abc import Iterable, Iterator
from html import escape

from armybuilder.engine import AttachmentView
from armybuilder.present.richtext.datasheet import aside, span
from armybuilder.present.sheet import reading
from armybuilder.present.sheet.lines import Key, Line, Mark, OptionLine, Part


def attachment_lines(attachments: Iterable[AttachmentView]) -> Iterator[Line]:
    for place, view in enumerate(attachments):
        if not place:
            yield reading.heading("Attached to")
        path = str(view.source_id), view.key
        title = ": ".join(dict.fromkeys(filter(None, (view.source, view.name))))
        ask = span(view.least, view.most) if view.partners else "nothing in the list fits"
        yield reading.list_name(Key(Part.LIST_NAME, path), f"{title} ({ask})" if ask else title, 0)
        for partner in view.partners:
            name = f"<b>{escape(partner.name)}</b>" if partner.attached else escape(partner.name)
            yield OptionLine(
                key=Key(Part.ATTACHMENT, (*path, str(partner.id))),
                html=f"<p>{name}{aside('' if partner.allowed else 'does not fit')}</p>",
                name=partner.name,
                mark=Mark.RADIO if view.least == view.most == 1 and partner.allowed else Mark.TICK,
                count=int(partner.attached),
                locked=not partner.allowed,
            )
