"""An event's terms in a line."""

from armybuilder.app.events.rules import Rules
from armybuilder.catalogue.english import listed
from armybuilder.present.basis import dated_name
from armybuilder.present.wording import counted, dotted, points


def terms_of(rules: Rules) -> str:
    """ "1,500 pts · Crusade · 4 limits · Imperialis Militia 1.1 of 30 Oct 2025" """
    file = rules.file
    return dotted(
        points(file.points) if file.points else "Each list's own limit",
        f"Teams of {file.team_size}" if file.team_size > 1 else "",
        listed(rules.event.modes),
        counted(len(file.limits), "limit") if file.limits else "",
        counted(len(file.house_rules), "house rule") if file.house_rules else "",
        *(dated_name(each.info) for each in rules.catalogues),
    )
