"""What is said of allies: the terms and their share of the points."""

from armybuilder.catalogue.numbers import show_number
from armybuilder.engine import Report
from armybuilder.sources.linking.table import alliance


def alliance_terms(report: Report) -> str:
    percent = alliance().percent
    limit = "" if report.limit is None else f" of {show_number(report.limit)} points"
    return (
        "Allies take the army's allegiance, and only their own officers unlock their Auxiliary "
        f"Detachments. All Allied Detachments and those Auxiliaries together may cost {percent}% "
        f"of the limit{limit}."
    )


def allied_share(report: Report) -> str:
    """ "330 of 500", or nothing without allies or without a limit."""
    share = report.allied_share
    return f"{show_number(share.used)} of {show_number(share.allowed)}" if share else ""
