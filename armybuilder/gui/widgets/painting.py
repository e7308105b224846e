"""Putting work off until the player has seen the result of a click."""

from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QTimer


def after_paint(owner: QObject, work: Callable[[], object]) -> None:
    """Runs even if there is nothing to paint, but not once `owner` is gone."""

    def run() -> None:
        timer.deleteLater()
        for pending in (QEvent.Type.LayoutRequest, QEvent.Type.UpdateRequest):
            QCoreApplication.sendPostedEvents(None, pending)
        work()

    timer = QTimer(owner, singleShot=True)
    timer.timeout.connect(run)
    timer.start()
