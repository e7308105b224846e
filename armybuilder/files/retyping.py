"""Undoes what a word processor or a chat program does to typed or pasted JSON, TOML and XML.

Text that was valid keeps its meaning, and every line keeps its number.
"""

import re

_FENCE = re.compile(r"\A\s*+```[\w-]*+[ \t]*+(\n.*)```\s*+\Z", re.DOTALL)
# It must stand first, and often names an encoding that the file lost when it was saved again.
_XML_DECLARATION = re.compile(r"\s*+<\?xml\s[^>]*+>")
_STAND_INS = {"“": '"', "”": '"', "„": '"', "‘": "'", "’": "'", "\xa0": " ", "\u202f": " "}
_FANCY = "".join(_STAND_INS)
_RETYPED = rf"[“”„](?P<curly>(?:[^“”„\"\\\n]++|\\[^“”„\n])*+)[“”\"]|[{_FANCY}]"
# Each passes over the writer's own words: strings and comments, or whatever is not in a tag.
_OWN_WORDS = (
    r'"""(?s:.*?)(?:"""|\Z)|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'''(?s:.*?)(?:'''|\Z)|'[^'\n]*+'?|#.*+"
    rf"|[^\"'#{_FANCY}]++"
)
_OWN_XML_WORDS = (
    r"<!--(?s:.*?)(?:-->|\Z)|<!\[CDATA\[(?s:.*?)(?:\]\]>|\Z)|>[^<]*+"
    rf"|\"[^\"<]*+\"?|'[^'<]*+'?|<|[^\"'<>{_FANCY}]++"
)
# Far more than anyone retypes, and few enough to keep a refusal quick.
_LONGEST_RETYPED = 1_000_000


def tidied(text: str) -> str:
    """Without a code fence or XML declaration, and with plain quotes and spaces as punctuation."""
    if fence := _FENCE.match(text):
        text = "\n" * text.count("\n", 0, fence.start(1)) + fence[1]
    if declaration := _XML_DECLARATION.match(text):
        text = "\n" * declaration[0].count("\n") + text[declaration.end() :]
    if len(text) > _LONGEST_RETYPED or not any(letter in text for letter in _FANCY):
        return text
    own = _OWN_XML_WORDS if text.lstrip().startswith("<") else _OWN_WORDS
    return re.sub(f"(?P<kept>(?:{own})++)|{_RETYPED}", _plain, text)


def _plain(token: re.Match[str]) -> str:
    if token["curly"] is not None:
        return '"' + token["curly"].replace("\xa0", " ") + '"'
    return token["kept"] or _STAND_INS[token[0]]
