"""Reads BattleScribe and New Recruit data, in XML and JSON."""
