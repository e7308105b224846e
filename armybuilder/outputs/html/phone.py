"""The phone page: one file that fetches nothing, and reads with scripts off."""

import base64
import hashlib

from armybuilder.engine import Report
from armybuilder.outputs.html.templates import FOLDER, templates
from armybuilder.present.play.briefing import Briefing
from armybuilder.present.play.tracks import tallies


def phone_page(report: Report) -> bytes:
    army = Briefing(report, statuses=True)
    style, script = ((FOLDER / name).read_text("utf-8") for name in ("phone.css", "phone.js"))
    # A game in progress belongs to this army, however often its page is made again.
    identity = [army.masthead.name, *((unit.label, unit.tracks) for unit in army.units.values())]
    page = (
        templates()
        .get_template("phone.html")
        .render(
            army=army,
            tallies=tallies,
            style=style,
            script=script,
            style_hash=_digest(style),
            script_hash=_digest(script),
            game=_digest(repr(identity))[:16],
        )
    )
    return page.encode(errors="replace")


def _digest(text: str) -> str:
    return base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
