"""The frozen programs start here."""

from armybuilder.__main__ import main

main()
