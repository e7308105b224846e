"""What a piece of rich text points at. Only these links are ever followed."""

from enum import StrEnum
from html import escape
from urllib.parse import quote, unquote

from msgspec import Struct

from armybuilder.engine import RuleView


class Target(StrEnum):
    RULE = "rule"
    WEAPON = "weapon"
    DATASHEET = "datasheet"
    HEADING = "heading"  # Of a characteristic's column.
    REMARK = "remark"  # Leads nowhere: its name is all that it has to say.


class Link(Struct, frozen=True):
    target: Target
    name: str
    id: str = ""
    value: str = ""

    @classmethod
    def to_rule(cls, rule: RuleView) -> "Link":
        return cls(Target.RULE, rule.title, rule.id, rule.value)

    @classmethod
    def parse(cls, href: str) -> "Link | None":
        target, _, rest = href.partition(":")
        parts = [unquote(part) for part in rest.split("/")]
        if target not in tuple(Target) or len(parts) != 3:
            return None
        return cls(Target(target), *parts)

    @property
    def href(self) -> str:
        parts = (
            quote(part, safe="", errors="replace") for part in (self.name, self.id, self.value)
        )
        return f"{self.target}:{'/'.join(parts)}"

    @property
    def opens(self) -> bool:
        """Whether a click leads to the reference; the others only explain themselves."""
        return self.target not in (Target.HEADING, Target.REMARK)

    def around(self, text: str, style: str = "") -> str:
        styled = f' class="{style}"' if style else ""
        return f'<a href="{self.href}"{styled}>{escape(text)}</a>'
