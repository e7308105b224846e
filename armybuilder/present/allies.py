"""What is said of allies: the terms, the ways to join, and their share of the points."""

from armybuilder.catalogue.numbers import show_number
from armybuilder.engine import DetachmentOffer, Report
from armybuilder.sources.linking.table import alliance


def alliance_terms(report: Report) -> str:
    percent = alliance().percent
    limit = "" if report.limit is None else f" of {show_number(report.limit)} points"
    return (
        "Allies take the army's allegiance, and only their own officers unlock their Auxiliary "
        f"Detachments. All Allied Detachments and those Auxiliaries together may cost {percent}% "
        f"of the limit{limit}."
    )


def way_to_join(offer: DetachmentOffer) -> str:
    """ "2 Command (1 Prime), 4 Troops", or why it cannot be added."""
    if offer.barred:
        return f"It {offer.barred}."
    return ", ".join(
        f"{slot.allowed or 'Any'} {slot.role}"
        + (f" ({slot.prime_allowed} Prime)" if slot.prime_allowed else "")
        for slot in offer.slots
    )
