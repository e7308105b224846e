"""Undoes what a word processor or a chat program does to pasted JSON, TOML or XML."""

import re

_FENCE = re.compile(r"\A\s*+```[\w-]*+[ \t]*+(\n.*)```\s*+\Z", re.DOTALL)
_STAND_INS = {"“": '"', "”": '"', "„": '"', "‘": "'", "’": "'", "\xa0": " ", "\u202f": " "}
_STAND_IN = re.compile(f"[{''.join(_STAND_INS)}]")
# What stands inside straight quotes is the writer's own text, and stays as it is.
_TOKEN = re.compile(
    r'(?P<kept>"""(?s:.*?)(?:"""|\Z)|"(?:[^"\\\n]++|\\.)*+"?)'
    r"|[“”„](?P<curly>(?:[^“”„\"\\\n]++|\\.)*+)[“”\"]"
    f"|{_STAND_IN.pattern}"
)
_LONGEST_RETYPED = 2_000_000
_MOST_QUOTES = 200_000


def unfenced(text: str) -> str:
    """The text inside a chat message's code fence, on the same line numbers."""
    match = _FENCE.match(text)
    return "\n" * text.count("\n", 0, match.start(1)) + match[1] if match else text


def straightened(text: str) -> str:
    """The text with plain quotes and spaces wherever fancy ones stand outside a string."""
    if len(text) > _LONGEST_RETYPED or not _STAND_IN.search(text):
        return text
    if sum(map(text.count, ('"', *_STAND_INS))) > _MOST_QUOTES:
        return text
    return _TOKEN.sub(_plain, text)


def _plain(token: re.Match[str]) -> str:
    if token["curly"] is not None:
        return '"' + token["curly"].replace("\xa0", " ") + '"'
    return token["kept"] or _STAND_INS[token[0]]
