"""When the window was first painted, and when it showed the list: ARMY"""

import sys

from probes import finish
from probes.program import marks, run_program

run_program(sys.argv[1], lambda _: finish(**marks))
