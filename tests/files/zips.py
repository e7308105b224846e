"""Builds zips for tests."""

import io
import zipfile


def zipped(files, method=zipfile.ZIP_DEFLATED, day=(2026, 3, 1)):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name, (*day, 12, 0, 0)), data, method)
    return buffer.getvalue()
