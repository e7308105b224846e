import json
import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from armybuilder.files import limits
from armybuilder.files.archives import unzip_single
from armybuilder.files.errors import InputError
from armybuilder.files.parsing import parse_json, parse_toml, parse_xml
from tests.files.zips import zipped

JSON = '{"name": "Légion",\n "units": [{"points": 1.5, "note": "a \\" [ b"}, null]}\n'
TOML = 'name = "Légion"\n\n[[units]]\npoints = 15\nprofile = { M = 6, SAV = "5+" }\n'
XML = (
    '<?xml version="1.0" encoding="UTF-8"?>\n<a name="Légion">\n <!-- c --><b>1 &amp; 2</b>\n</a>\n'
)


def xml_outline(data):
    return [(element.tag, dict(element.attrib), element.text) for element in parse_xml(data).iter()]


SAMPLES = pytest.mark.parametrize(
    ("parse", "text"),
    [(parse_json, JSON), (parse_toml, TOML), (xml_outline, XML)],
    ids=["json", "toml", "xml"],
)
VARIANTS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 unmarked": lambda text: text.encode("utf-16-be"),
    "Windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "blank lines": lambda text: f"\n  \n{text}\n\n".encode(),
    "code fence": lambda text: f"```text\n{text}```\n".encode(),
    "curly quotes": lambda text: text.replace('"Légion"', "“Légion”").encode(),
    "non-breaking": lambda text: re.sub(' (?=[="]|name)', "\xa0", text, count=1).encode(),
}


@SAMPLES
@pytest.mark.parametrize("variant", VARIANTS)
def test_a_resaved_or_pasted_file_reads_like_the_clean_one(parse, text, variant):
    assert parse(VARIANTS[variant](text)) == parse(text.encode())


def test_xml_comes_without_comments_or_indentation():
    assert xml_outline(XML.encode()) == [("a", {"name": "Légion"}, None), ("b", {}, "1 & 2")]


def test_curly_quotes_inside_a_string_survive_the_mending_of_others():
    table = parse_toml('a = "the “Lucky” one"\nb = “Ogryn’s”\n'.encode())
    assert table == {"a": "the “Lucky” one", "b": "Ogryn’s"}


def test_fancy_marks_in_a_valid_file_are_the_writers_own():
    words = "the “Lucky” Ogryn’s"
    toml = f"# it’s “a\na = '{words}'\nb = '''\n{words}''' # 6\"\nc = \"{words}\""
    assert parse_toml(toml.encode()) == dict.fromkeys("abc", words)
    xml = f"<a b='> {words}' c=\"{words}\"><!-- ' <“ -->6\" {words}<![CDATA[<{words}]]></a>"
    assert xml_outline(xml.encode()) == [
        ("a", {"b": f"> {words}", "c": words}, f'6" {words}<{words}')
    ]


@pytest.mark.parametrize(
    ("parse", "data", "message"),
    [
        (parse_json, b'{\n"a": 1\n"b": 2}', "line 3: not valid JSON: expecting ','"),
        (parse_json, b'{\n"a": [1,', "line 2: not valid JSON: it ends too soon"),
        (parse_json, b"\n```json\n{\n,}\n```", "line 4: not valid JSON"),
        (parse_json, b" \n", "the file is empty"),
        (parse_json, b"[NaN]", "NaN is not a number"),
        (parse_json, b"[1e999]", "1e999 is not a number"),
        (parse_json, b'"\\ud800"', "not a whole character"),
        (parse_json, b'"\\ud83d\\\\\\ude00"', "not a whole character"),
        (parse_json, b'"\\uDC00"', "not a whole character"),
        (parse_toml, b"a = 1\nb = \n", "line 2: not valid TOML: invalid value"),
        (parse_xml, b'\n<?xml version="1.0"?>\n<a>\n<b></c></a>', "line 4: not valid XML: opening"),
        (parse_xml, b"<a>\n<b>", "line 2: not valid XML: it ends too soon"),
        (parse_xml, b'<a>\n<b c="d', "line 2: not valid XML: it ends too soon"),
        (parse_xml, b"<a>&nbsp;</a>", "line 1: not valid XML: entity 'nbsp' not defined"),
        (parse_xml, b"", "the file is empty"),
    ],
)
def test_a_fault_is_given_with_its_line_and_cause(parse, data, message):
    with pytest.raises(InputError) as caught:
        parse(data)
    assert message in str(caught.value)


@pytest.mark.parametrize(("parse", "start"), [(parse_json, b""), (parse_toml, b"a = ")])
def test_an_enormous_number_is_refused(parse, start):
    with pytest.raises(InputError, match="too large"):
        parse(start + b"9" * 5000)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("prologue", ["", '<?xml version="1.0"?>\n<!-- c --><?pi?>\n'])
def test_xml_entities_are_refused(tmp_path, prologue, encoding):
    other = tmp_path / "other.txt"
    other.write_text("other")
    for entity in ('"ha ha"', f'SYSTEM "{other.as_uri()}"'):
        text = f"{prologue}<!DOCTYPE a [<!ENTITY e {entity}>]><a>&e;</a>"
        with pytest.raises(InputError, match="entities and DTDs are not accepted"):
            parse_xml(text.encode(encoding))


@pytest.mark.parametrize(
    ("parse", "nest"),
    [
        (parse_json, lambda depth: b"[" * depth + b"]" * depth),
        (parse_toml, lambda depth: b"a = " + b"[" * (depth - 1) + b"]" * (depth - 1)),
        (xml_outline, lambda depth: b"<a>" * depth + b"</a>" * depth),
    ],
    ids=["json", "toml", "xml"],
)
def test_nesting_is_accepted_up_to_the_limit(parse, nest):
    assert parse(nest(limits.MAX_NESTING))
    # Some builds of libxml2 do not count the root.
    for depth in (limits.MAX_NESTING + 1 + (parse is xml_outline), 100_000):
        with pytest.raises(InputError, match="levels deep"):
            parse(nest(depth))


def test_too_much_is_refused_before_it_is_parsed():
    with pytest.raises(InputError, match="more than 1,000,000 elements"):
        parse_json(b"[" + b"0," * limits.MAX_ELEMENTS + b"0]")
    with pytest.raises(InputError, match="more than 1,000,000 elements"):
        parse_xml(b"<a>" + b"<b/>" * limits.MAX_ELEMENTS + b"</a>")
    with pytest.raises(InputError, match="larger than the limit"):
        parse_toml(b"#" * (limits.MAX_TOML_BYTES + 1))
    with pytest.raises(InputError, match="line 2: a key has more than 12 dotted parts"):
        parse_toml(b"\n" + b"a." * 900 + b"a = 1")


@given(st.lists(st.text('[]{}"\\,a😀', max_size=8)))
def test_brackets_inside_json_strings_do_not_count_as_nesting(strings):
    value = [*strings, "[" * 300, *strings]
    assert parse_json(json.dumps(value).encode()) == value


def mutated(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(data) + 1)
        other = chance.randrange(len(data) + 1)
        piece = chance.choice(
            [b"", chance.randbytes(1), b"\xff\xff", b"\x00", "“".encode(), data[other : other + 9]]
        )
        data[at : at + chance.choice([0, len(piece), len(piece), 5, 999])] = piece
    return bytes(data)


@pytest.mark.parametrize(
    ("parse", "data"),
    [
        (parse_json, JSON.encode()),
        (parse_json, JSON.encode("utf-16")),
        (parse_toml, TOML.encode()),
        (parse_xml, XML.encode()),
        (unzip_single, zipped({"Légion.ros": XML})),
    ],
    ids=["json", "utf-16", "toml", "xml", "zip"],
)
def test_a_mutated_file_gives_a_result_or_a_clear_error(parse, data):
    chance = random.Random(8)
    causes = []
    for _ in range(2000):
        try:
            parse(mutated(data, chance))
        except InputError as error:
            causes.append(error.cause)
    assert 0 < len(causes) < 2000
    assert all(0 < len(cause) < 300 and "\n" not in cause for cause in causes)


def test_toml_names_that_look_the_same_are_the_same():
    assert parse_toml('name = "Le\u0301gion"'.encode()) == {"name": "Légion"}
    assert parse_toml('name = "Militia\xa0rifle"'.encode()) == {"name": "Militia rifle"}
