from armybuilder import __version__
from armybuilder.storage.crash_log import write_crash_log
from tests.files.faults import fill_disk


def test_a_log_gives_the_version_and_the_traceback():
    try:
        raise ValueError("half a letter: \ud800")
    except ValueError as error:
        text = write_crash_log(error).read_text("utf-8")
    assert __version__ in text
    assert "test_crash_log.py" in text
    assert "ValueError: half a letter" in text


def test_only_the_latest_logs_are_kept(clock, home):
    logs = []
    for _ in range(23):
        clock.advance(seconds=1)
        logs.append(write_crash_log(ValueError(), clock))
    assert sorted((home / "logs").iterdir()) == logs[3:]


def test_a_log_that_cannot_be_written_raises_nothing(monkeypatch):
    fill_disk(monkeypatch)
    assert write_crash_log(ValueError()) is None
