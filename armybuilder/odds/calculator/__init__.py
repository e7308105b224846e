"""Attacks as distributions. `shooting.shoot`, `strike.strike` and `combat.fight` are the ways in;
they share `wounding`, `damage` and `line`.
"""
