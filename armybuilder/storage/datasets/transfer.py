"""One HTTP request, with each way it can fail put in plain words."""

import http.client
import ssl
import time
from collections.abc import Iterator
from typing import IO
from urllib import error as url_errors
from urllib import parse, request

import truststore

from armybuilder import __version__
from armybuilder.files import limits
from armybuilder.files.errors import InputError

_PIECE_BYTES = 64 * 1024
_LONGEST_DOWNLOAD_SECONDS = 30 * 60
_BROKE_OFF = "the download broke off before the end; try again"


def pieces_of(url: str, timeout: float) -> Iterator[tuple[bytes, int | None]]:
    """Each piece of the body, with the total length if the server states one."""
    try:
        with _opener().open(url, timeout=timeout) as response:
            yield from _body(response)
    except url_errors.HTTPError as error:
        error.close()
        raise InputError(_refusal(error.code)) from error
    except url_errors.URLError as error:
        raise InputError(_failure(error.reason)) from error
    except (OSError, http.client.HTTPException) as error:
        cause = _failure(error) if isinstance(error, TimeoutError) else _BROKE_OFF
        raise InputError(cause) from error
    except ValueError as error:
        raise InputError(f"the address cannot be used: {error}") from error


class _SafeRedirects(request.HTTPRedirectHandler):
    def redirect_request(
        self,
        req: request.Request,
        fp: IO[bytes],
        code: int,
        msg: str,
        headers: http.client.HTTPMessage,
        newurl: str,
    ) -> request.Request | None:
        # Closed unread, because the standard handler would read a body of any size.
        fp.close()
        if parse.urlsplit(newurl).scheme not in ("https", req.type):
            raise InputError("the server redirected to an address that is not secure")
        return super().redirect_request(req, fp, code, msg, headers, newurl)


def _opener() -> request.OpenerDirector:
    # The system's certificates: a bundled Python on macOS has none of its own.
    secure = request.HTTPSHandler(context=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT))
    opener = request.build_opener(secure, _SafeRedirects)
    opener.addheaders = [("User-Agent", f"armybuilder/{__version__}")]
    return opener


def _body(response: http.client.HTTPResponse) -> Iterator[tuple[bytes, int | None]]:
    total = response.length
    received = 0
    deadline = time.monotonic() + _LONGEST_DOWNLOAD_SECONDS
    _check_size(total or 0)
    while piece := response.read1(_PIECE_BYTES):
        received += len(piece)
        _check_size(received)
        if time.monotonic() > deadline:
            raise TimeoutError
        yield piece, total
    if total is not None and received < total:
        raise InputError(_BROKE_OFF)


def _check_size(byte_count: int) -> None:
    if byte_count > limits.MAX_ZIP_BYTES:
        limit = limits.size_in_words(limits.MAX_ZIP_BYTES)
        raise InputError(f"the download is larger than the limit of {limit}")


def _refusal(status: int) -> str:
    if status == http.HTTPStatus.NOT_FOUND:
        return "GitHub has no public repository of that name, and there is no such file here"
    return f"the server answered with error {status}; try again later"


def _failure(reason: object) -> str:
    if isinstance(reason, TimeoutError):
        return "the server took too long to answer; try again later"
    if isinstance(reason, ssl.SSLError):
        return "a secure connection could not be made; check the computer's date and any proxy"
    return "the server could not be reached; check your connection"
