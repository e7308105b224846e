"""Looks for new and changed entries, and checks them off the window's thread."""

from PySide6.QtCore import QTimer, Signal

from armybuilder.app.events.desk import Desk
from armybuilder.files.errors import InputError, WriteError
from armybuilder.gui.community.parts import Activity
from armybuilder.gui.widgets.notices import Banners
from armybuilder.gui.widgets.tasks import Task, collect_garbage, run_task

_LOOK_EVERY_MS = 2000
_REDRAW_MS = 400
_MS_FOR_EACH_ROW = 15


class Watcher(Activity):
    """It looks only while it is on show, so an event in a back tab costs nothing."""

    found = Signal()  # The desk's entries may have changed.

    def __init__(self, desk: Desk, banners: Banners) -> None:
        super().__init__()
        self._desk, self._banners = desk, banners
        self._is_looking = False
        self._looks = QTimer(self, interval=_LOOK_EVERY_MS)
        self._looks.timeout.connect(self.look)
        self._looks.start()
        self._redraw = QTimer(self, singleShot=True)
        self._redraw.timeout.connect(self.found)
        self._redraw.timeout.connect(collect_garbage)
        self.progressed.connect(self._redraw_soon)
        self.busy_changed.connect(self.found)
        self.cancel_button.clicked.connect(self._pause)

    def refresh(self) -> None:
        """Whatever arrives meanwhile is found by the next look."""
        self._looks.start()
        self._banners.withdraw("stopped")
        if not self.busy:
            self.run("Checking…", self._work, self._tell, "")

    def look(self) -> None:
        def seen(is_stale: bool) -> None:
            self._is_looking = False
            if is_stale and self._looks.isActive():
                self.refresh()

        if self.isVisible() and not (self.busy or self._is_looking):
            self._is_looking = True
            run_task(self, lambda _: self._desk.is_stale(), seen)

    def stop(self) -> None:
        self._looks.stop()
        self.cancel()

    def _redraw_soon(self) -> None:
        """A longer table is redrawn less often, so that the whole check stays in proportion."""
        if not self._redraw.isActive():
            rows = len(self._desk.store.register.submissions)
            self._redraw.start(max(_REDRAW_MS, rows * _MS_FOR_EACH_ROW))

    def _work(self, task: Task) -> InputError | WriteError | None:
        try:
            self._desk.refresh(task.progress, task.cancelled)
        except (InputError, WriteError) as error:
            return error
        return None

    def _tell(self, error: InputError | WriteError | None) -> None:
        folders = "; ".join(str(path) for path in self._desk.watched if path.is_dir())
        self.say(f"New files appear from {folders}" if folders and not error else "", "muted")
        if error:
            said = f"Checking has stopped. {error}"
            self._banners.post("stopped", said, "danger", {"Try again": self.refresh})
        # A full disk is not worth trying every few seconds.
        if isinstance(error, WriteError):
            self._looks.stop()

    def _pause(self) -> None:
        self._looks.stop()
        said = "Checking was cancelled, so the table may be incomplete."
        self._banners.post("stopped", said, "warning", {"Carry on": self.refresh})
