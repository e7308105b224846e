"""Runs probes, each in a fresh process with a throwaway home folder."""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
LISTS = ROOT / "tests" / "cases" / "militia"

_LONGEST_PROBE_SECONDS = 900


class Skipped(Exception):
    pass


@contextmanager
def virtual_display() -> Iterator[dict[str, str]]:
    """The settings for a private X server, where there is no screen to use."""
    if os.environ.get("DISPLAY") or not shutil.which("Xvfb"):
        yield {}
        return
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1920x1080x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            if not (chosen := server.stdout.readline().strip()):
                sys.exit("Xvfb did not start.")
            yield {"DISPLAY": f":{chosen}", "QT_QPA_PLATFORM": "xcb"}
        finally:
            server.terminate()


class Bench:
    def __init__(self, folder: Path, display: dict[str, str]) -> None:
        self.folder = folder
        self._environment = os.environ | display
        # An installed program has its bytecode, so the probes do too.
        self._environment.pop("PYTHONDONTWRITEBYTECODE", None)
        self._environment["PYTHONPATH"] = os.pathsep.join(map(str, (HERE, ROOT)))
        self._python("compileall", "-q", ROOT / "armybuilder", HERE, home=folder)
        self._template = folder / "home"

    def shared(self, relative: str) -> Path:
        if not (folder := os.environ.get("ARMYBUILDER_SHARED")):
            raise Skipped("ARMYBUILDER_SHARED does not name a folder of community data")
        return Path(folder, relative).absolute()

    def data_of(self, roster: Path) -> Path:
        known = json.loads(self.shared("rosters/expected.json").read_bytes())
        return self.shared(known[f"{roster.parent.name}/{roster.name}"]["data"])

    @cached_property
    def army(self) -> Path:
        """3,000 points on the bundled data."""
        return self.saved(LISTS / "army-3000-mining-clans.txt")

    @cached_property
    def community_army(self) -> Path:
        """2,998 points on the whole of the 3rd edition's community data."""
        roster = self.shared("rosters/hh3/dark-angels-2998.rosz")
        self._python("armybuilder", "data", "add", self.data_of(roster), home=self._template)
        return self.saved(roster)

    @cached_property
    def mixed_army(self) -> Path:
        """3,000 points of bundled Militia with Legion allies."""
        assert self.community_army  # Installs the data.
        return self.saved(ROOT / "packaging" / "benchmark" / "militia-and-legion-3000.txt")

    def saved(self, source: Path) -> Path:
        """The list as an .army file. Making it fills the cache of compiled datasheets."""
        target = self.folder / f"{source.stem}.army"
        self._python("probes.preparing", source, target, home=self._template)
        return target

    def start_once(self) -> None:
        """Fills the caches that only the window makes, as a player's first start does."""
        self._python("probes.start", self.army, home=self._template)
        for left_by_the_kill in ("recovery", "settings"):
            shutil.rmtree(self._template / left_by_the_kill, ignore_errors=True)

    def probe(self, name: str, *arguments: object, cold: bool = False) -> dict[str, Any]:
        """What the probe printed last, and in `began` the time at which it was started."""
        home = self.folder / f"home-{name}-{os.urandom(4).hex()}"
        if not cold and self._template.exists():
            shutil.copytree(self._template, home)
        began = time.time()
        printed = self._python(f"probes.{name}", *arguments, home=home)
        return {"began": began, **json.loads(printed.splitlines()[-1])}

    def _python(self, module: str, *arguments: object, home: Path) -> str:
        return subprocess.run(
            [sys.executable, "-m", module, *map(str, arguments)],
            env=self._environment | {"ARMYBUILDER_HOME": str(home)},
            stdout=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            timeout=_LONGEST_PROBE_SECONDS,
            check=True,
        ).stdout
