"""`check` on one list, and the time at which it ended: FILE"""

import sys
import time
from pathlib import Path

from armybuilder.app.batch.checking import check_list
from probes import finish

check_list(Path(sys.argv[1]))
finish(ended=time.time())
