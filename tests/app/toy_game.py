"""A game in the community's format, with one faction and one unit."""

import os

LIST = """\
Name: Bridge watch
Limit: 100
Faction: River Guard

Patrol
  Wardens
    3x Warden
      Halberd
"""

_SYSTEM = """<gameSystem id="toy" name="Toy Wars" revision="1">
<costTypes><costType id="pts" name="pts"/></costTypes>
<categoryEntries><categoryEntry id="core" name="Core"/></categoryEntries>
<forceEntries><forceEntry id="patrol" name="Patrol">
<categoryLinks><categoryLink id="slot" name="Core" targetId="core"/></categoryLinks>
</forceEntry></forceEntries></gameSystem>"""

_FACTION = """<catalogue id="river" name="River Guard" revision="1" gameSystemId="toy">
<selectionEntries><selectionEntry id="wardens" name="Wardens" type="unit">
<categoryLinks><categoryLink id="role" targetId="core" primary="true"/></categoryLinks>
<selectionEntries><selectionEntry id="warden" name="Warden" type="model">
<constraints><constraint id="two" type="min" value="2" field="selections" scope="parent"/>
</constraints><costs><cost typeId="pts" value="{price}"/></costs>
<selectionEntryGroups><selectionEntryGroup id="arm" name="Arm" defaultSelectionEntryId="pike">
<constraints><constraint id="least" type="min" value="1" field="selections" scope="parent"/>
<constraint id="most" type="max" value="1" field="selections" scope="parent"/></constraints>
<selectionEntries><selectionEntry id="pike" name="Pike" type="upgrade"/>
<selectionEntry id="halberd" name="Halberd" type="upgrade">
<costs><cost typeId="pts" value="0.5"/></costs></selectionEntry></selectionEntries>
</selectionEntryGroup></selectionEntryGroups></selectionEntry></selectionEntries>
</selectionEntry></selectionEntries></catalogue>"""


def write_game(folder, price=10, year=2020):
    folder.mkdir(exist_ok=True)
    for name, text in (("toy.gst", _SYSTEM), ("river.cat", _FACTION.format(price=price))):
        (folder / name).write_text(text, encoding="utf-8")
        moment = (year - 1970) * 365 * 24 * 3600
        os.utime(folder / name, (moment, moment))
    return folder
