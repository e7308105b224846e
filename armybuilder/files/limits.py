"""Every limit on what a file may hold. docs/safety.md sets them beside the largest real use."""

MEGABYTE = 1024 * 1024

MAX_FILE_BYTES = 24 * MEGABYTE
# TOML and text lists are read in Python, far more slowly than XML and JSON.
MAX_TOML_BYTES = MEGABYTE // 4
MAX_TEXT_LIST_BYTES = MEGABYTE
MAX_ZIP_BYTES = 96 * MEGABYTE
MAX_UNPACKED_BYTES = 192 * MEGABYTE
MAX_MEMBERS = 10_000

# Where lxml stops by itself.
MAX_NESTING = 256
# The TOML reader's work grows with the square of a dotted key's length.
MAX_KEY_PARTS = 12
# Tags and attributes of an XML file, or values of a JSON file.
MAX_ELEMENTS = 1_000_000

MAX_AMOUNT = 9_999
MAX_SELECTIONS = 2_000
MAX_FORCES = 100
MAX_TEXT_LINES = 2_000
MAX_LINE_LENGTH = 1_000
MAX_LINK_DEPTH = 128


def size_in_words(byte_count: int) -> str:
    if byte_count >= MEGABYTE:
        return f"{byte_count // MEGABYTE} MB"
    return f"{byte_count // 1024} KB"
