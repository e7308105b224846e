"""Makes the disk fail."""

import errno
import os


def failing(code=errno.ENOSPC):
    def fail(*_args, **_kwargs):
        raise OSError(code, os.strerror(code))

    return fail


def fill_disk(monkeypatch, after_writes=0, only_in=None):
    """Every write fails as on a full disk, after the first few or only inside one folder."""
    replace = os.replace
    allowed = iter(range(after_writes))

    def replace_until_full(source, target):
        spared = only_in is not None and not str(target).startswith(str(only_in.resolve()))
        if not spared and next(allowed, None) is None:
            failing()()
        replace(source, target)

    monkeypatch.setattr(os, "replace", replace_until_full)
