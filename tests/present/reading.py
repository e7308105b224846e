"""Rich text and rows as the words that a player reads."""

import re
from html import unescape

from armybuilder.present.richtext.links import Link


def words(html):
    """Tags that only style or link leave no gap."""
    bare = re.sub(r"<[^>]+>", " ", re.sub(r"</?(a|b|i|span)\b[^>]*>", "", html))
    return " ".join(unescape(bare).split())


def links(html):
    return [Link.parse(href) for href in re.findall(r'href="([^"]*)"', html)]


def table_rows(html):
    return [words(row) for row in re.findall(r"<tr\b.*?</tr>", html)]


def told(rows):
    """Each row's text, detail and cells, as far as it has them."""
    return [
        " | ".join(filter(None, (row.text, row.detail, *(cell.text for cell in row.cells))))
        for row in rows
    ]


def anything(*texts):
    return True
