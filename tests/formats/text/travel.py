"""What happens to a list on its way through chat, mail, forums and word processors."""

import re
import textwrap
from itertools import count


def _each(pattern, replacement):
    return lambda text: re.sub(pattern, replacement, text, flags=re.M)


def _quoted(prefix):
    return lambda text: textwrap.indent(text, prefix, lambda _: True)


def _numbered(form):
    def number(text):
        numbers = count(1)
        return re.sub(r"(?m)^( +)", lambda found: found[1] + form.format(next(numbers)), text)

    return number


def _around(before, after=""):
    return lambda text: before + text + after


def wrapped_by_mail(text):
    rows = (textwrap.wrap(row, 72, break_on_hyphens=False) or [""] for row in text.splitlines())
    return "\n".join(piece for row in rows for piece in row)


# These may befall a list in any layout.
ON_THE_WAY = {
    "lost indents": _each(r"^ +", ""),
    "all indented": _quoted("    "),
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0"),
    "carriage returns": _each(r"\r?\n", " \r\n"),
    "old Mac line ends": _each(r"\r?\n", "\r"),
    "doubled line ends": _each(r"\r?\n", "\n\n"),
    "no blank lines": _each(r"(\r?\n)+", "\n"),
    "upper case": str.upper,
    "lower case": str.lower,
    "zero-width spaces": _each(r"^", "\u200b"),
    "code fence": _around("```text\n", "\n```\n"),
    "tight code fence": lambda text: f"```{text.strip()}```",
    "quoted mail": _quoted("> "),
    "quoted twice": _quoted(">> "),
    "quoted with spaces": _quoted("> > "),
    "mail reply": lambda text: "Fine by me.\n\nOn Monday, Sam wrote:\n" + _quoted("> ")(text),
    "mail header": _around(
        "From: sam@example.org\nSent: 28 December 2026 10:02\nSubject: List\n\n"
    ),
    "letter": _around("Hi Tom,\n\nHere is my list for Saturday.\n\n", "\n\nCheers,\nSam\n"),
    "signature": _around("", "\n\n-- \nSam Hill\n07700 900123\nhttps://example.org/sam\n"),
    "question": _around("", "\nShould I swap something for a Leman Russ?\n"),
    "phone footer": _around("", "\n\nSent from my iPhone"),
    "WhatsApp": _around("[28/12/2026, 10:02:11] Sam: "),
    "WhatsApp on Android": _around("28/12/2026, 10:02 - Sam Hill: "),
    "WhatsApp on the web": _around("[10:02, 28/12/2026] Sam: "),
    "Discord": _around("Sam — Today at 10:02 AM\n", "\n(edited)"),
    "Telegram": _around("Sam, [28.12.2026 10:02]\n"),
    "chat log": _each(r"^(?=.*\S)", "[10:02] <sam> "),
    "speaker on every line": _each(r"^(?=.*\S)", "Sam: "),
    "forum quote": _around('[quote="Sam"]\n', "\n[/quote]"),
    "forum spoiler": _around("[spoiler][code]", "[/code][/spoiler]"),
    "hard line breaks": _each(r"(?<=\S)$", "<br>"),
    "curly dashes": lambda text: text.replace(" - ", " – "),
}

# These are other ways of typing our full form.
RETYPED = {
    "tabs": lambda text: text.replace("  ", "\t"),
    "wide indent": lambda text: text.replace("  ", "     "),
    "narrow indent": lambda text: text.replace("  ", " "),
    "bullets": _each(r"^( +)", r"\1• "),
    "dashes with no space": _each(r"^( +)", r"\1-"),
    "Word's bullets": _each(r"^( +)", "\\1\uf0b7\t"),
    "Word's second bullets": _each(r"^(    +)", r"\1o\t"),
    "arrows": _each(r"^( +)", r"\1-> "),
    "emoji": _each(r"^( +)", r"\1⚔️ "),
    "outdented bullets": _each(r"^  ( *)", r"\1- "),
    "all bulleted": _each(r"^( *)(?=\S)", r"\1* "),
    "bullets with no indents": _each(r"^ +", "- "),
    "a dash for each level": _each(r"^(?:  )+", lambda found: "-" * (len(found[0]) // 2) + " "),
    "numbered": _numbered("{}. "),
    "numbered in brackets": _numbered("({}) "),
    "numbered with a bracket": _numbered("{}) "),
    "lettered": _each(r"^( +)", r"\1a) "),
    "forum list": _each(r"^( +)", r"\1[*]"),
    "spaced counts": _each(r"(\d)x ", r"\1 x "),
    "times signs": _each(r"(\d)x ", r"\1×"),
    "bare counts": _each(r"(\d)x ", r"\1 "),
    "counts after": _each(r"(\d+)x ([^[\n]*[^[\s])", r"\2 x\1"),
    "counts in brackets": _each(r"(\d+)x ([^[\n]*[^[\s])", r"\2 (x\1)"),
    "x before the count": _each(r"(\d+)x ", r"x\1 "),
    "no prices": _each(r" \[[\d,.]+ pts\]", ""),
    "round prices": _each(r"\[([\d,.]+) pts\]$(?<!^Name)", r"(\1 pts)"),
    "added prices": _each(r"^(    .*)\[([\d,.]+) pts\]", r"\1(+\2 pts)"),
    "dashed prices": _each(r"^( .*) \[([\d,.]+) pts\]", r"\1 - \2pts"),
    "bare prices": _each(r"^( .*) \[([\d,.]+) pts\]", r"\1 – \2"),
    "dotted prices": _each(r"^( .*) \[([\d,.]+) pts\]", r"\1 ...... \2"),
    "prices after a tab": _each(r"^( .*) \[([\d,.]+) pts\]", r"\1\t\2"),
    "prices in words": _each(r" pts\]", " points]"),
    "bold lines": _each(r"^( *)(\S.*)", r"\1**\2**"),
    "bold keys": _each(r"^(\w+:)", r"**\1**"),
    "WhatsApp's bold": _each(r"^(\w.*)", r"*\1*"),
    "italics": _each(r"^( +)(\S.*)", r"\1_\2_"),
    "forum bold": _each(r"^(\w.*)", r"[b]\1[/b]"),
    "headings": _each(r"^(?=\w[^:\n]*$)", "## "),
    "framed headings": _each(r"^(\w[^:\n]*)$", r"== \1 =="),
    "underlined headings": _each(r"^(\w[^:\n]*)$", r"\1\n--------"),
    "colons after headings": _each(r"^(\w[^:\n]*)$", r"\1:"),
    "full stops": _each(r"^( .*\w)$", r"\1."),
    "total and player": _around("Player: Sam Hill\n", "\nTotal: 1,000 pts"),
    "title": _around("Round 2: my list\n=====\n\n"),
}
