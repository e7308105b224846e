"""JSON, TOML and XML from bytes, within the limits, with errors that give line and cause."""

import gc
import math
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from armybuilder.files import limits
from armybuilder.files.errors import InputError
from armybuilder.files.reading import decode_text, too_large
from armybuilder.files.retyping import tidied

if TYPE_CHECKING:
    from lxml.etree import _Element

_TOO_DEEP = f"it is nested more than {limits.MAX_NESTING} levels deep"
_CUT_SHORT = "it ends too soon, and may have been cut short"
_HUGE_NUMBER = "it holds a number that is too large"
_HALF_A_PAIR = r"(?i)\\ud(?:[89ab]..(?!\\ud[c-f])|(?<!\\ud[89ab]..\\ud)[c-f])"
_LONG_TOML_KEY = (
    r"""(?m)(?:^|[{,])[ \t\[]*+(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+)"""
    f"{{{limits.MAX_KEY_PARTS}}}"
)


def parse_json(data: bytes, typed: bool = True) -> Any:
    """What a program wrote, such as a catalogue, is spared the search for curly quotes."""
    import json

    text = _text_of(data, element_marks=",[{")
    text = tidied(text) if typed else text
    try:
        with _collector_paused():
            value = json.loads(text, strict=False, parse_float=_finite, parse_constant=_finite)
    except json.JSONDecodeError as error:
        cut_short = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        cause = _CUT_SHORT if cut_short else error.msg.removesuffix(" at")
        raise _malformed("JSON", cause, error.lineno) from None
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except ValueError:
        raise InputError(_HUGE_NUMBER) from None
    # Half of a surrogate pair could be read but never saved or printed.
    if re.search(r"\\u[dD]", text) and re.search(_HALF_A_PAIR, text.replace("\\\\", "_")):
        raise InputError("it holds a \\u escape that is not a whole character")
    _check_nesting(value)
    return value


def parse_toml(data: bytes) -> dict[str, Any]:
    import tomli

    if len(data) > limits.MAX_TOML_BYTES:
        raise too_large(limits.MAX_TOML_BYTES)
    # Datasheets refer to things by name, so what looks the same must be the same.
    text = unicodedata.normalize("NFC", tidied(decode_text(data))).replace("\xa0", " ")
    if long_key := re.search(_LONG_TOML_KEY, text):
        line = text.count("\n", 0, long_key.end()) + 1
        cause = f"a key has more than {limits.MAX_KEY_PARTS} dotted parts"
        raise InputError(cause, place=f"line {line}")
    try:
        table = tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        raise _malformed("TOML", error.msg, error.lineno) from None
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except ValueError:
        raise InputError(_HUGE_NUMBER) from None
    _check_nesting(table)
    return table


def parse_xml(data: bytes) -> "_Element":
    """The root element, without comments, processing instructions or indentation."""
    from lxml import etree

    data = tidied(_text_of(data, element_marks="<=")).encode()
    if b"<!DOCTYPE" in data:
        raise InputError("it has a DOCTYPE, and XML entities and DTDs are not accepted")
    parser = etree.XMLParser(
        resolve_entities=False,
        remove_comments=True,
        remove_pis=True,
        remove_blank_text=True,
        collect_ids=False,
    )
    try:
        return etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        if "Excessive depth" in error.msg:
            raise InputError(_TOO_DEEP, place=f"line {error.lineno}") from None
        cause = re.sub(r",? line \d+, column \d+$", "", error.msg)
        if "Premature" in cause or data.rfind(b"<") > data.rfind(b">"):
            cause = _CUT_SHORT
        raise _malformed("XML", cause, error.lineno) from None


def _text_of(data: bytes, element_marks: str) -> str:
    text = decode_text(data)
    if not text or text.isspace():
        raise InputError("the file is empty")
    # Parsed, a file of tiny elements takes thirty times its size in memory.
    most = limits.MAX_ELEMENTS
    # No element takes fewer than two letters, so a shorter text need not be counted.
    if len(text) > 2 * most and sum(map(text.count, element_marks)) > most:
        raise InputError(f"it holds more than {most:,} elements")
    return text


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Parsing leaves no garbage, yet its many objects would set off pass after pass."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


def _finite(numeral: str) -> float:
    number = float(numeral)
    if not math.isfinite(number):
        raise InputError(f"{numeral[:20]} is not a number that can be used")
    return number


def _check_nesting(value: object) -> None:
    """The depth at which the parsers give up differs from one Python to the next."""
    level = [value]
    for _ in range(limits.MAX_NESTING):
        level = gc.get_referents(*level)  # The members of each list and dict, gathered in C.
    if any(isinstance(member, dict | list) for member in level):
        raise InputError(_TOO_DEEP)


def _malformed(language: str, cause: str, line: int | None) -> InputError:
    place = f"line {line}" if line else None
    cause = " ".join(cause.split())
    return InputError(f"not valid {language}: {cause[:1].lower()}{cause[1:200]}", place=place)
