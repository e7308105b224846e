"""A zip to a faction's first Report, then bare parsing of the files that it needs: ZIP FACTION"""

import gc
import json
import sys
from time import perf_counter

from lxml import etree

from armybuilder.app.starting import new_list
from armybuilder.engine import evaluate
from armybuilder.files.trees import read_tree
from armybuilder.sources.community.library import Library
from armybuilder.sources.community.loading import load_community
from probes import finish

source, name = sys.argv[1:]

began = perf_counter()
catalogue = load_community(source)
faction = next(each for each in catalogue.factions.values() if name in each.name)
report = evaluate(new_list(catalogue, "First", 3000, faction.id), catalogue)
figures = report.points, report.problems, report.verdict
loading = perf_counter() - began

files = read_tree(source, (".gst", ".cat", ".json"))
library = Library(files)
needed = [document.file for document in library.reached_from(library.catalogues[faction.id])]
gc.collect()  # A pass that the loading has made due must not be charged to the baseline.
began = perf_counter()
parsed = [(json.loads if f.endswith(".json") else etree.fromstring)(files[f]) for f in needed]
finish(loading=loading, parsing=perf_counter() - began, files=len(needed))
