"""`check` on one list, and the time at which it ended: FILE"""

import sys
import time
from pathlib import Path

from armybuilder.app.checking import check_list
from probes import finish

verdict = check_list(Path(sys.argv[1])).verdict
finish(ended=time.time(), verdict=verdict)
