"""Every known difference between our datasheets and the community's, and whose fault it is."""

NOVEMBER, AUGUST = "hh3-2025-11.zip", "hh3-2026-08-json.zip"

_AUTOMATA = (
    "Castellax Battle Maniple",
    "Castellax Destructor Maniple",
    "Domitar Battle Maniple",
    "Thanatar Siege Maniple",
    "Vorax Attack Maniple",
    "Vultarax Stratos Squadron",
)
_WITH_BAYONETS = ("Command Troop", "Grenadier Troop", "Infantry Troop")
_WITH_ASSAULT_WEAPONS = (*_WITH_BAYONETS, "Discipline Master Cadre", "Mounted Command Troop")
_POWER_WEAPONS = ("Power axe", "Power lance", "Power maul", "Power sword")
_WITH_OFFICERS = (
    "Cavalry Troop",
    "Command Troop",
    "Discipline Master Cadre",
    "Force Commander",
    "Grenadier Troop",
)

DIFFERENCES = {
    NOVEMBER: {
        "The Cohorts Vagus came later": [f"{unit}: not there" for unit in _AUTOMATA],
        "Bayonets were only sold as part of a rifle; later data sells them apart": [
            f"{unit}, Bayonet: 1 here, not there" for unit in _WITH_BAYONETS
        ],
        "The Assault Weapons list lacked this price, which later data has": [
            f"{unit}, Paired close combat weapons: 3 here, 0 there"
            for unit in _WITH_ASSAULT_WEAPONS
        ],
        "Later data gives Wildfire and Cursed Whispers the longer range": [
            "Pyromancy: R 18 here, R 12 there",
            "Telepathy: R 18 here, R 12 there",
        ],
    },
    AUGUST: {
        "This copy lacks the Legiones Astartes file, which holds these": [
            *(f"{unit}: not there" for unit in ("Land Raider Carrier", "Rhino", "Termite")),
            *(
                f"{unit}, {weapon}: 10 here, not there"
                for unit in _WITH_OFFICERS
                for weapon in _POWER_WEAPONS
            ),
            *(f"Mounted Command Troop, {weapon}: 10 here, 5 there" for weapon in _POWER_WEAPONS),
        ],
        "A rewrite of the Trike dropped the price that earlier data has": [
            "All-Terrain Patrol, Two meltaguns: 20 here, 0 there",
            "All-Terrain Patrol, Two meltaguns (One trike only): 20 here, 0 there",
        ],
    },
}

# The worked lists that need something that a set lacks, for the reasons above.
CANNOT_CROSS = {
    NOVEMBER: {"borrowed-cohorts-vagus"},
    AUGUST: {"borrowed-vehicles", "army-2000-old-regiment"},
}
