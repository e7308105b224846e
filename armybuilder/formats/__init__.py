"""Lists in and out: .army, text and BattleScribe rosters."""
