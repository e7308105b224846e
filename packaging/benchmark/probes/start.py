"""When the window was first painted, and when it showed each part of the list: ARMY"""

import gc
import sys

from probes import finish

gc.set_threshold(0)  # The program does this before it loads Qt, which here the probe loads first.

from probes.program import marks, run_program, wait  # noqa: E402


def probe(_: object) -> None:
    wait(300)  # For what follows the paint, such as filling the caches.
    finish(**marks)


run_program(sys.argv[1], probe)
