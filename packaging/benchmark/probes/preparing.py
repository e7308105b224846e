"""Saves a list in the program's own format: SOURCE TARGET"""

import sys

from armybuilder import api

api.read_list(sys.argv[1]).export(sys.argv[2])
