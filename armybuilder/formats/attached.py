"""The text list that a roster PDF carries as an attachment."""

import io
import logging

from pypdf import PdfReader, PdfWriter

from armybuilder.files.errors import InputError

_NAME = "army-list.txt"


def with_list(pdf: bytes, text: str) -> bytes:
    writer, file = PdfWriter(io.BytesIO(pdf), incremental=True), io.BytesIO()
    writer.add_attachment(_NAME, text.encode(errors="replace"))
    writer.write(file)
    return file.getvalue()


def list_in(pdf: bytes) -> bytes:
    # It logs each fault that it steps over, and the player is told in words of our own.
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        reader = PdfReader(io.BytesIO(pdf))
        found = next((each.content for each in reader.attachment_list if each.name == _NAME), None)
    except Exception:  # A damaged file makes pypdf raise errors of almost any kind.
        raise InputError("the PDF is damaged or locked, so its list cannot be read") from None
    if found is None:
        raise InputError(
            "this PDF holds no list; only a roster or game pack saved by Army Builder does, so "
            "ask for that or for the list as text"
        )
    return found
