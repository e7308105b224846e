import codecs
import random

import pytest

from armybuilder.files.errors import InputError
from armybuilder.files.reading import decode_text, read_bytes

TEXT = "Légion “Third”\n  3× Fire Team – 120 €\n"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "utf-16-le"),
        (b"", "utf-16-be"),
        (b"", "utf-32"),
        (b"", "cp1252"),
    ],
)
def test_text_reads_the_same_however_it_was_saved(mark, encoding, ending):
    assert decode_text(mark + TEXT.replace("\n", ending).encode(encoding)) == TEXT


@pytest.mark.parametrize("name", ["Ω≈ç√∫", "🔥💀", "Żółć", "a\u200bb", "½°§", "ÉÉ àè", "第三"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_odd_name_is_never_taken_for_another_encoding(name, encoding):
    for text in (name, f"Name: {name}\n{TEXT}", f"{name}\n" * 40):
        assert decode_text(text.encode(encoding)) == text


def test_unmarked_utf_16_in_another_script_is_recognised():
    text = "Третий полк ополчения\n3x Отряд\n"
    assert decode_text(text.encode("utf-16-le")) == text


@pytest.mark.parametrize(
    "data",
    [
        b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR",
        random.Random(1).randbytes(5000),
        b"\xff\xfea\x00b",
        b"Name: First patrol\0\nLimit: 500\n\n\n",
    ],
    ids=["picture", "noise", "cut short", "stray zero"],
)
def test_what_is_not_text_is_refused(data):
    with pytest.raises(InputError, match="not a text file"):
        decode_text(data)


def test_a_file_is_read_up_to_the_limit(tmp_path):
    path = tmp_path / "a.txt"
    path.write_bytes(bytes(2049))
    assert len(read_bytes(path, 2049)) == 2049
    with pytest.raises(InputError, match=r"a\.txt: the file is larger than the limit of 2 KB"):
        read_bytes(path, 2048)


def test_a_wrong_path_is_explained(tmp_path):
    with pytest.raises(InputError, match=r"a\.txt: there is no such file"):
        read_bytes(tmp_path / "a.txt")
    with pytest.raises(InputError, match="a folder, not a file"):
        read_bytes(tmp_path)
