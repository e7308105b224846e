"""The frozen programs start here."""

import sys

from armybuilder.__main__ import main

sys.exit(main())
