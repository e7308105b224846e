from datetime import UTC, datetime, timedelta

import pytest


class SteppedClock:
    def __init__(self):
        self.moment = datetime(2026, 6, 1, 12, tzinfo=UTC)

    def __call__(self):
        return self.moment

    def advance(self, **span):
        self.moment += timedelta(**span)


@pytest.fixture
def clock():
    return SteppedClock()
