"""The first play pack of a process, so with ReportLab and the fonts still to load: ARMY"""

import sys
from pathlib import Path
from time import perf_counter

from armybuilder import api
from probes import finish

army = api.read_list(sys.argv[1])
began = perf_counter()
army.export(Path(sys.argv[1]).with_suffix(".pdf"), "pack", "a4")
finish(time=perf_counter() - began)
