"""A record of an unexpected error, for the player to send with a bug report."""

import os
from contextlib import suppress
from pathlib import Path

from armybuilder import __version__
from armybuilder.files.errors import WriteError
from armybuilder.files.folders import user_folder
from armybuilder.files.writing import make_folder, write_atomic
from armybuilder.storage.clock import FILE_NAME_TIME, Clock, now

_LOGS_KEPT = 20


def write_crash_log(error: BaseException, clock: Clock = now) -> Path | None:
    """The log's path, or None if it could not be written. Never raises."""
    import platform
    import traceback

    moment = clock()
    text = (
        f"Army Builder {__version__}\n"
        f"Python {platform.python_version()} on {platform.system()} {platform.release()}\n"
        f"{moment.isoformat(timespec='seconds')}\n\n"
        f"{''.join(traceback.format_exception(error))}"
    )
    folder = user_folder("logs")
    path = folder / f"crash-{moment.strftime(FILE_NAME_TIME)}-{os.urandom(3).hex()}.log"
    try:
        make_folder(folder)
        write_atomic(path, text.encode(errors="backslashreplace"))
    except WriteError:
        return None
    with suppress(OSError):
        older = sorted(set(folder.glob("crash-*.log")) - {path}, reverse=True)
        for log in older[_LOGS_KEPT - 1 :]:
            log.unlink()
    return path
