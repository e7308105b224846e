"""Each probe is a program that measures one thing, and ends by printing its figures as JSON."""

import os
import sys


def finish(**figures: object) -> None:
    """Ends at once, so that no window asks about unsaved edits."""
    import json

    print(json.dumps(figures), flush=True)
    os._exit(0)


def resident_memory() -> float:
    """The most that this process has held so far, in MB."""
    if sys.platform == "win32":
        return float("nan")
    import resource

    most = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return most / (2**20 if sys.platform == "darwin" else 2**10)
