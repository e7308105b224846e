"""A second start hands its lists to the window that is already open."""

import json
import time
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QLockFile, QObject

from armybuilder.files.errors import WriteError
from armybuilder.files.folders import user_folder
from armybuilder.files.writing import make_folder

_PATIENCE_SECONDS = 10
_WAIT_MILLISECONDS = 100


class OneWindow:
    """The lock tells who is first. Sockets load later, to keep them off the way to the paint."""

    def __init__(self) -> None:
        folder = user_folder("settings")
        with suppress(WriteError):
            make_folder(folder)
        self._lock = QLockFile(str(folder / "window.lock"))
        self._lock.setStaleLockTime(0)

    def handed_over(self, paths: Sequence[Path]) -> bool:
        """False if this is the first start, or the other window does not answer."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not self._lock.tryLock(0):
            locked = self._lock.error() is QLockFile.LockError.LockFailedError
            if not locked or time.monotonic() > deadline:
                return False
            if self._send(paths, deadline):
                return True
            time.sleep(_WAIT_MILLISECONDS / 1000)
        return False

    def listen(self, parent: QObject, receive: Callable[[list[Path]], object]) -> None:
        from PySide6.QtNetwork import QLocalServer

        if not self._lock.isLocked():
            return
        server = QLocalServer(parent)
        server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)

        def accept() -> None:
            socket = server.nextPendingConnection()

            def read() -> None:
                if socket.canReadLine():
                    names = json.loads(bytes(socket.readLine().data()))
                    socket.write(b"\n")
                    socket.flush()
                    receive([Path(name) for name in names])

            socket.readyRead.connect(read)
            socket.disconnected.connect(socket.deleteLater)
            read()

        server.newConnection.connect(accept)
        server.listen(self._address(QCoreApplication.applicationPid()))

    def release(self) -> None:
        self._lock.unlock()

    def _send(self, paths: Sequence[Path], deadline: float) -> bool:
        from PySide6.QtNetwork import QLocalSocket

        socket = QLocalSocket()
        socket.connectToServer(self._address(self._lock.getLockInfo()[0]))
        if not socket.waitForConnected(_WAIT_MILLISECONDS):
            return False
        socket.write(json.dumps([str(path.absolute()) for path in paths]).encode() + b"\n")
        socket.flush()
        return socket.waitForReadyRead(max(0, int(1000 * (deadline - time.monotonic()))))

    def _address(self, process: int) -> str:
        folder = zlib.crc32(self._lock.fileName().encode(errors="replace"))
        return f"armybuilder-{folder:x}-{process}"
