"""Does each job once with an installed program: python packaging/trial.py PROGRAM

A module or file that a bundle or wheel lacks shows only when it runs, away from the checkout.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

_EXAMPLE = Path(__file__).resolve().parent.parent / "resources/examples/first-patrol.txt"
_EXPORTS = ("list.army", "list.txt", "list.html", "list.pdf")
_WINDOW_SECONDS = 60


def try_out(program: Path) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        environment = {**os.environ, "ARMYBUILDER_HOME": name, "QT_QPA_PLATFORM": "offscreen"}

        def start(*arguments: str | Path) -> subprocess.Popen[bytes]:
            command = [program.absolute(), *arguments]
            return subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE)

        def expect(code: int, *arguments: str | Path) -> None:
            with start(*arguments) as process:
                output, _ = process.communicate()
            if process.returncode != code:
                sys.exit(f"{arguments} ended with {process.returncode}, not {code}: {output!r}")

        expect(0, "--help")
        expect(0, "check", _EXAMPLE)
        expect(1, "check", _EXAMPLE, "--limit", "1")
        for file in _EXPORTS:
            expect(0, "export", _EXAMPLE, "-o", file)
        for layout in ("pack", "cards"):
            expect(0, "export", _EXAMPLE, "-o", f"{layout}.pdf", "--layout", layout)
        expect(0, "check", "list.army", "list.txt", "list.pdf")
        expect(0, "rule", "Overwatch")
        expect(0, "odds", "Fire Support Troop")
        with start("list.army") as window:
            try:
                _wait_for_open_list(window, folder)
            finally:
                window.kill()


def _wait_for_open_list(window: subprocess.Popen[bytes], home: Path) -> None:
    """The window notes a list for recovery once that is on screen."""
    deadline = time.monotonic() + _WINDOW_SECONDS
    while not any(home.glob("recovery/*/*.kept")):
        if window.poll() is not None or time.monotonic() > deadline:
            sys.exit("The window did not open its list")
        time.sleep(0.2)


if __name__ == "__main__":
    try_out(Path(sys.argv[1]))
