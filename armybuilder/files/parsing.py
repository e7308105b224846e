"""JSON, TOML and XML from bytes, within the limits, with errors that give line and cause."""

import math
import re
from collections.abc import Callable
from itertools import accumulate
from typing import TYPE_CHECKING, Any, TypeVar

from armybuilder.files import limits
from armybuilder.files.errors import InputError
from armybuilder.files.reading import decode_text, too_large
from armybuilder.files.retyping import straightened, unfenced

if TYPE_CHECKING:
    from lxml.etree import _Element

Parsed = TypeVar("Parsed")

_TOO_DEEP = f"it is nested more than {limits.MAX_NESTING} levels deep"
_TOO_MANY = f"it holds more than {limits.MAX_ELEMENTS:,} elements"
_CUT_SHORT = "it ends too soon, and may have been cut short"
_HUGE_NUMBER = "it holds a number that is too large"

_NOT_JSON_PUNCTUATION = bytes(set(range(256)) - set(b",[]{}"))
_NOT_JSON_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_BRACKET_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")
_SURROGATE_ESCAPE = r"\\u[dD][89a-fA-F]"
_LONG_TOML_KEY = (
    r"""(?m)(?:^|[{,])[ \t\[]*+(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+)"""
    f"{{{limits.MAX_KEY_PARTS}}}"
)
_XML_DECLARATION = rb"\s*+<\?xml\s[^>]*+>"
_XML_DOCTYPE = rb"(?s)(?:\s++|<!--.*?-->|<\?.*?\?>)*+<!DOCTYPE"


def parse_json(data: bytes) -> Any:
    return _parse(data, _json_value)


def parse_toml(data: bytes) -> dict[str, Any]:
    if len(data) > limits.MAX_TOML_BYTES:
        raise too_large(limits.MAX_TOML_BYTES)
    return _parse(data, _toml_table)


def parse_xml(data: bytes) -> "_Element":
    """The root element, without comments, processing instructions or indentation."""
    return _parse(data, _xml_root)


def _parse(data: bytes, parser: Callable[[str], Parsed]) -> Parsed:
    text = unfenced(decode_text(data))
    try:
        return parser(text)
    except InputError:
        mended = straightened(text)
        if mended == text:
            raise
    return parser(mended)


def _json_value(text: str) -> Any:
    import json

    _refuse_empty(text)
    _check_json_shape(text.encode())
    try:
        value = json.loads(text, strict=False, parse_float=_finite, parse_constant=_finite)
        if re.search(_SURROGATE_ESCAPE, text):
            # Half of a surrogate pair could be read but never saved or printed.
            json.dumps(value, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        cut_short = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        cause = _CUT_SHORT if cut_short else error.msg.removesuffix(" at")
        raise _malformed("JSON", cause, error.lineno) from None
    except UnicodeEncodeError:
        raise InputError("it holds a \\u escape that is not a whole character") from None
    except ValueError:
        raise InputError(_HUGE_NUMBER) from None
    return value


def _check_json_shape(data: bytes) -> None:
    """Measures size and depth before any object is built."""
    if len(data.translate(None, _NOT_JSON_PUNCTUATION)) > limits.MAX_ELEMENTS:
        raise InputError(_TOO_MANY)
    unescaped = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    structure = unescaped.translate(_BRACKET_STEPS, _NOT_JSON_STRUCTURE).replace(b'""', b"")
    steps = memoryview(b"".join(structure.split(b'"')[::2])).cast("b")
    if max(accumulate(steps), default=0) > limits.MAX_NESTING:
        raise InputError(_TOO_DEEP)


def _finite(numeral: str) -> float:
    number = float(numeral)
    if not math.isfinite(number):
        raise InputError(f"{numeral[:20]} is not a number that can be used")
    return number


def _toml_table(text: str) -> dict[str, Any]:
    import tomli

    if long_key := re.search(_LONG_TOML_KEY, text):
        line = text.count("\n", 0, long_key.end()) + 1
        cause = f"a key has more than {limits.MAX_KEY_PARTS} dotted parts"
        raise InputError(cause, place=f"line {line}")
    try:
        # Datasheets refer to things by name, where a non-breaking space could not be seen.
        table = tomli.loads(text.replace("\xa0", " "))
    except tomli.TOMLDecodeError as error:
        raise _malformed("TOML", error.msg, error.lineno) from None
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except ValueError:
        raise InputError(_HUGE_NUMBER) from None
    _check_nesting(table)
    return table


def _check_nesting(table: dict[str, Any]) -> None:
    level: list[Any] = [table]
    for _ in range(limits.MAX_NESTING):
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, dict | list)
        ]
        if not level:
            return
    raise InputError(_TOO_DEEP)


def _xml_root(text: str) -> "_Element":
    from lxml import etree

    _refuse_empty(text)
    data = text.encode()
    # The declaration often names an encoding that the file lost when it was saved again.
    if declaration := re.match(_XML_DECLARATION, data):
        data = b"\n" * declaration[0].count(b"\n") + data[declaration.end() :]
    if re.match(_XML_DOCTYPE, data):
        raise InputError("it has a DOCTYPE, and XML entities and DTDs are not accepted")
    if data.count(b"<") + data.count(b"=") > limits.MAX_ELEMENTS:
        raise InputError(_TOO_MANY)
    parser = etree.XMLParser(
        encoding="utf-8",
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        remove_blank_text=True,
        collect_ids=False,
    )
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        if "Excessive depth" in error.msg:
            raise InputError(_TOO_DEEP, place=f"line {error.lineno}") from None
        cause = re.sub(r",? line \d+, column \d+$", "", error.msg)
        stops_in_a_tag = data.rfind(b"<") > data.rfind(b">")
        if "Premature" in cause or stops_in_a_tag:
            cause = _CUT_SHORT
        raise _malformed("XML", cause, error.lineno) from None
    if root.xpath("/*" * (limits.MAX_NESTING + 1)):
        raise InputError(_TOO_DEEP)
    return root


def _refuse_empty(text: str) -> None:
    if not text or text.isspace():
        raise InputError("the file is empty")


def _malformed(language: str, cause: str, line: int | None) -> InputError:
    place = f"line {line}" if line else None
    cause = " ".join(cause.split())
    return InputError(f"not valid {language}: {cause[:1].lower()}{cause[1:200]}", place=place)
