"""Rosters of BattleScribe and New Recruit: .ros, .rosz and the JSON export."""
