"""Fetches a GitHub repository as a zip: the app's only use of the network."""

import os
import queue
import re
import threading
from collections.abc import Callable

from armybuilder.files.errors import InputError

SUGGESTED_SOURCE = "BSData/horus-heresy-3rd-edition"
TIMEOUT_SECONDS = 30.0

# Called with the bytes so far and the total, which a server need not state.
Progress = Callable[[int, int | None], object]
CancelCheck = Callable[[], bool]

_GITHUB_URL = "https://github.com"
_REPOSITORY = r"([A-Za-z0-9][A-Za-z0-9-]*/(?!\.+(?:/|$))[A-Za-z0-9_.-]+?)"
_ADDRESS = r"(?i)(?:https?://|git@)?(?:www\.|codeload\.)?github\.com[/:]"
_REVISIONS = (
    r"@(.+)",
    r"/archive/(?:refs/(?:heads|tags)/)?(.+)\.(?:zip|tar\.gz)",
    r"/(?:zip|zipball)/(?:refs/(?:heads|tags)/)?(.+)",
    r"/(?:tree|blob|commit|releases/tag|releases/download)/([^/]+).*",
)
_MAIN_BRANCH = ("", "HEAD", "main", "master")
_POLL_SECONDS = 0.05


class Cancelled(Exception):
    """The player stopped the work, and nothing was changed."""


def repository_in(text: str) -> str | None:
    """ "owner/repo", from that or from the address of any of its pages or zips.

    "@name" follows if the address is that of a branch, tag or commit other than the main one.
    """
    text = text.strip()
    if address := re.match(_ADDRESS, text):
        text = re.split("[?#]", text[address.end() :])[0]
    match = re.fullmatch(rf"{_REPOSITORY}(?:\.git)?(?P<page>/.*|@.+)?", text)
    page = (match["page"] if match else "") or ""
    if not match or (page[1:] and page[0] == "/" and not address):
        return None
    revision = next((found[1] for form in _REVISIONS if (found := re.fullmatch(form, page))), "")
    if ".." in revision:
        return None
    return match[1] if revision in _MAIN_BRANCH else f"{match[1]}@{revision}"


def archive_url(repository: str, base_url: str | None = None) -> str:
    base = base_url or os.environ.get("ARMYBUILDER_GITHUB_URL") or _GITHUB_URL
    name, _, revision = repository.partition("@")
    return f"{base.rstrip('/')}/{name}/archive/{revision or 'HEAD'}.zip"


def download(
    url: str, timeout: float, progress: Progress | None, cancelled: CancelCheck | None
) -> bytes:
    """Raises InputError or Cancelled. Both callbacks run on the caller's thread."""
    from armybuilder.storage.datasets.transfer import pieces_of

    # A socket cannot be interrupted while it waits, so a thread does the waiting.
    arrivals: queue.SimpleQueue[tuple[bytes, int | None] | Exception | None] = queue.SimpleQueue()
    abandoned = threading.Event()

    def fetch() -> None:
        try:
            for piece in pieces_of(url, timeout):
                if abandoned.is_set():
                    return
                arrivals.put(piece)
        except Exception as error:
            arrivals.put(error)
        else:
            arrivals.put(None)

    stop_if(cancelled)
    threading.Thread(target=fetch, name="download", daemon=True).start()
    received = bytearray()
    try:
        while True:
            stop_if(cancelled)
            try:
                arrival = arrivals.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                continue
            if isinstance(arrival, Exception):
                raise arrival
            if arrival is None:
                break
            received += arrival[0]
            if progress:
                progress(len(received), arrival[1])
    finally:
        abandoned.set()
    if not received:
        raise InputError("the server sent nothing")
    return bytes(received)


def stop_if(cancelled: CancelCheck | None) -> None:
    if cancelled and cancelled():
        raise Cancelled
