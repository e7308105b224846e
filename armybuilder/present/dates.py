"""Moments as people say them."""

from datetime import datetime


def when_text(moment: datetime) -> str:
    local = moment.astimezone()
    days = (datetime.now().astimezone().date() - local.date()).days
    day = {0: "Today", 1: "Yesterday"}.get(days) or f"{local.day} {local:%b %Y}"
    return f"{day}, {local:%H:%M}"
