"""Banners for a list whose allies lack their data, or whose Militia are on the community's."""

from PySide6.QtWidgets import QWidget

from armybuilder.app.data.game_data import installed_for
from armybuilder.app.data.list_data import heresy_data, missing_data, report_for
from armybuilder.app.document import Document
from armybuilder.engine import Report
from armybuilder.formats.bridge.homeward import has_their_militia
from armybuilder.gui.widgets.notices import Banners
from armybuilder.gui.widgets.tasks import run_task

_NO_DATA = (
    "This list's allies need the community's Horus Heresy data, which is not installed. "
    "They are kept as saved, but are not checked."
)
_THEIR_MILITIA = (
    "This list's Militia are on the community's data. The built-in datasheets have exact rules, "
    "and take the same allies."
)


class DataNotices:
    """Each is posted when it comes to hold, so one that was dismissed stays away."""

    def __init__(self, document: Document, banners: Banners, window: QWidget) -> None:
        self._document, self._banners, self._window = document, banners, window
        self._seen: object = None

    def refresh(self) -> None:
        report = self._document.report
        lacks_data = any(force.unknown for force in report.forces) and bool(missing_data(report))
        state = lacks_data, has_their_militia(report)
        if state == self._seen:
            return
        self._seen = state
        self._banners.withdraw("ally data")
        self._banners.withdraw("militia")
        if lacks_data:
            self._banners.post("ally data", _NO_DATA, "warning", {"Get the data…": self._get_data})
        elif state[1]:
            self._banners.post(
                "militia", _THEIR_MILITIA, answers={"Move them…": self._move_militia}
            )

    def _get_data(self) -> None:
        from armybuilder.gui.allies.getting import GetDataDialog

        # It may have been installed since the list was opened.
        if installed_for(heresy_data().id):
            self._use_data()
        else:
            dialog = GetDataDialog(self._window)
            dialog.accepted.connect(self._use_data)
            dialog.finished.connect(dialog.deleteLater)
            dialog.open()

    def _use_data(self) -> None:
        def switch(report: Report) -> None:
            self._banners.withdraw("notes")
            self._document.switch("Use the allies' data", report.roster, report.catalogue)

        roster = self._document.report.stamped()
        run_task(self._window, lambda _: report_for(roster), switch, title="Loading the data")

    def _move_militia(self) -> None:
        from armybuilder.gui.community.convert import convert_list

        convert_list(self._document, self._window)
