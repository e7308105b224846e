"""Moves a list between our datasheets and the community's Horus Heresy data."""

from armybuilder.app.game_data import DataNotInstalled, installed_for, load_data
from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.engine import Report, evaluate
from armybuilder.roster.model import DataRef


def convert_list(report: Report, target: Catalogue) -> tuple[Report, tuple[str, ...]]:
    """Between our datasheets and community data, with whatever did not carry over."""
    from armybuilder.formats.bridge.lists import convert

    roster, losses = convert(report.roster, report.catalogue, target)
    return evaluate(roster, target), losses


def community_data() -> Catalogue:
    """The newest installed set that a list on our datasheets can be converted to."""
    from armybuilder.formats.bridge.table import community_system_id

    if sets := installed_for(community_system_id()):
        return load_data(sets[0].path)
    raise DataNotInstalled(DataRef(community_system_id(), "Horus Heresy 3rd Edition"))


def is_bridged_to(data: Catalogue) -> bool:
    from armybuilder.formats.bridge.table import community_system_id

    return data.info.id == community_system_id()
