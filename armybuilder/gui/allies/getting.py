"""Gets the community's Heresy data where it is first needed."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDialog, QFileDialog, QWidget

from armybuilder.app.data.game_data import data_sets
from armybuilder.gui.community.parts import Activity
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.labels import Label
from armybuilder.gui.widgets.layouts import STRETCH, column, row
from armybuilder.sources.linking.joining import is_theirs
from armybuilder.storage.datasets.download import SUGGESTED_SOURCE
from armybuilder.storage.datasets.store import Installation

_WHY = (
    "The Militia are built in. Every other faction comes from the data that the community keeps "
    "for New Recruit and BattleScribe. You get it once, and it then works offline."
)


class DataOffer(QWidget):
    installed = Signal()

    def __init__(self, activity: Activity) -> None:
        super().__init__()
        self._activity = activity
        self.download_button = Button(
            "Download the data", self._download, kind="primary", icon="download"
        )
        self.zip_button = Button("Use a zip…", self._choose_zip, icon="file")
        self.setLayout(
            column(
                Label("Allies need the community's Horus Heresy data", "heading"),
                Label(_WHY, wrap=True),
                row(self.download_button, self.zip_button, STRETCH),
                Label(f"The download comes from github.com/{SUGGESTED_SOURCE}.", "small", "muted"),
                STRETCH,
                spacing=Space.M,
            )
        )
        activity.busy_changed.connect(self._enable)

    def add(self, source: str | Path) -> None:
        self._activity.run(
            f"Reading {source.name}…" if isinstance(source, Path) else "Downloading…",
            lambda task: data_sets().add(source, task.progress, task.cancelled),
            self._check,
        )

    def _check(self, result: Installation) -> None:
        if is_theirs(result.data_set.system_id):
            self._activity.say("")
            self.installed.emit()
        else:
            self._activity.say(f"That is {result.data_set.name}, not the Horus Heresy.", "warning")

    def _download(self) -> None:
        self.add(SUGGESTED_SOURCE)

    def _choose_zip(self) -> None:
        kinds = "Zip files (*.zip);;All files (*)"
        if chosen := QFileDialog.getOpenFileName(self, "Use a zip of game data", "", kinds)[0]:
            self.add(Path(chosen))

    def _enable(self) -> None:
        self.setEnabled(not self._activity.busy)


class GetDataDialog(QDialog):
    """Accepted once the data is installed."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Get the allies' data")
        self.activity = Activity()
        self.offer = DataOffer(self.activity)
        foot = row(self.activity, Button("Cancel", self.reject), grow=self.activity)
        self.setLayout(column(self.offer, foot, margins=Space.XL, grow=self.offer))
        self.resize(560, 240)
        self.offer.installed.connect(self.accept)
        self.rejected.connect(self.activity.cancel)
