"""A round between 50 Levy and 20 Legionaries under a sergeant with a power fist: TIMES as many"""

import sys
from dataclasses import replace
from time import perf_counter

from armybuilder.odds.loading import bundled_rulebook
from armybuilder.odds.profiles import MeleeWeapon, Side
from armybuilder.present.odds.round import round_of
from probes import finish

times, rulebook = int(sys.argv[1]), bundled_rulebook()
levy = replace(rulebook.targets["levy"], models=50 * times)
legionaries = replace(rulebook.targets["legionaries"], models=20 * times)
fist = MeleeWeapon("Power fist", "-3", "A", "+4", 2, 2)
sergeant = replace(legionaries, models=1, rules=("Infantry", "Sergeant"), melee_weapons=(fist,))
squad = replace(legionaries, kinds=(replace(legionaries, models=20 * times - 1), sergeant))
began = perf_counter()
round_of(Side(levy, charged=True), Side(squad), rulebook)
finish(time=perf_counter() - began)
