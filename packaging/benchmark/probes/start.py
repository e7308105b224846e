"""When the window was first painted, and when it showed the list: ARMY"""

import sys

from probes import finish
from probes.program import marks, run_program, wait


def probe(_: object) -> None:
    wait(300)  # For what follows the paint, such as filling the caches.
    finish(**marks)


run_program(sys.argv[1], probe)
