from typing import NamedTuple

import pytest

from armybuilder.__main__ import main


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def run(capsys):
    return lambda *arguments: Outcome(main([*map(str, arguments)]), *capsys.readouterr())
