"""Moments as people say them."""

from datetime import date, datetime


def short_date(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def when_text(moment: datetime) -> str:
    local = moment.astimezone()
    days = (datetime.now().astimezone().date() - local.date()).days
    day = {0: "Today", 1: "Yesterday"}.get(days) or short_date(local)
    return f"{day}, {local:%H:%M}"
