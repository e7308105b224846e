"""Measures speed and memory, each figure beside its baseline: python packaging/benchmark [ROW...]

Rows on community data need ARMYBUILDER_SHARED. docs/performance.md describes the method.
"""

import argparse
import platform
import tempfile
from pathlib import Path

from bench import Bench, Skipped, virtual_display
from rows import ROWS


def main() -> None:
    parser = argparse.ArgumentParser(prog="python packaging/benchmark", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of: {', '.join(ROWS)}")
    names = parser.parse_args().rows or list(ROWS)
    if unknown := [name for name in names if name not in ROWS]:
        parser.error(f"there is no row {unknown[0]}; choose from {', '.join(ROWS)}")
    print(f"Python {platform.python_version()} on {platform.platform()}\n")
    print("| Work | Measured | Baseline | Target | Met |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder, virtual_display() as display:
        bench = Bench(Path(folder), display)
        for name in names:
            try:
                for figure in ROWS[name](bench):
                    print(figure, flush=True)
            except Skipped as reason:
                print(f"| {name} | skipped: {reason} | | | |", flush=True)


if __name__ == "__main__":
    main()
