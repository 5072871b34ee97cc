"""Dates and ratings, however they are spelled."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import Literal, NamedTuple

DateOrder = Literal["dmy", "mdy"]

_NUMBER = re.compile(r"[-+]?\d+(?:[.,]\d+)?(?:e[-+]?\d+)?", re.IGNORECASE)
_YEAR_FIRST = re.compile(r"(\d{4})\s?[-/.年]\s?(\d\d?)\s?[-/.月]\s?(\d\d?)(?!\d)")
_YEAR_LAST = re.compile(r"(?:[a-z]{3,9},? )?(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d.])", re.I)
_SPACED = re.compile(r"(\d\d) (\d\d?), (\d{4})")
_MONTH_NAME = re.compile(r"(?<![a-z])(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)", re.I)
_CLOCK = re.compile(
    r"\d\d?:\d\d(?::\d\d)?(?:\.\d+)?\s?(?:[ap]m)?\s?(?:(?-i:[A-Z]{1,4})\b)?\s?(?:[-+][\d:]+)?", re.I
)
_LEAD_IN = re.compile(r"(?:.*\bon|Written|Reviewed|Posted):? (?=\w)|\(.*\)")
_RATING = re.compile(
    r"(?:rated )?(\d+(?:[.,]\d+)?)\s*(?:(?:/|out of|of)\s*\d+)?\s*(?:stars?|★|[-–:=(]\s*[a-z].*)?",
    re.I,
)
_NUMBER_WORDS = {"one": 1.0, "two": 2.0, "three": 3.0, "four": 4.0, "five": 5.0}
_EXCEL_DAYS = range(30_000, 60_000)


class Dates(NamedTuple):
    days: list[date | None]
    ambiguous: list[str]
    """Values such as 03/04/2026, where the column does not show whether day or month is first."""
    unreadable: list[str]


def is_typed(cell: str) -> bool:
    """Whether a cell is a number or a date, and so neither a heading nor a review."""
    cell = cell.strip()
    return len(cell) < 40 and bool(
        _NUMBER.fullmatch(cell) or (len(cell.split()) < 7 and _readings(cell))
    )


def parse_dates(values: list[str], order: DateOrder | None = None) -> Dates:
    """Read each date as the calendar day that is written, whatever its time zone."""
    readings = [_readings(value.strip()) for value in values]
    shown = {next(iter(found)) for found in readings if len(found) == 1} - {"any"}
    choice = order or (shown.pop() if len(shown) == 1 else None)
    dates = Dates([], [], [])
    for value, found in zip(values, readings, strict=True):
        day = next(iter(found.values())) if len(found) == 1 else found.get(choice or "")
        dates.days.append(day)
        if day is None and value.strip():
            (dates.ambiguous if found else dates.unreadable).append(value.strip())
    return dates


@lru_cache(maxsize=1024)
def parse_rating(value: str) -> float | None:
    value = value.strip().lower()
    if number := _RATING.fullmatch(value):
        return float(number[1].replace(",", "."))
    if value and not value.strip("★☆⭐\ufe0f "):
        return float(value.count("★") + value.count("⭐"))
    return _NUMBER_WORDS.get(value.partition(" ")[0])


def _readings(value: str) -> dict[str, date]:
    """The dates that a value could be, keyed by the order of day and month that each assumes."""
    if len(value) > 80:
        return {}
    if parts := _YEAR_FIRST.match(value):
        return _valid({"any": (int(parts[1]), int(parts[2]), int(parts[3]))})
    if parts := _SPACED.fullmatch(value):
        return _valid({"any": (int(parts[3]), int(parts[1]), int(parts[2]))})
    if parts := _YEAR_LAST.match(value):
        first, second, year = int(parts[1]), int(parts[3]), int(parts[4])
        year += 2000 if year < 100 else 0
        # No country writes the month first with full stops.
        if first == second or (parts[2] == "." and second <= 12):
            return _valid({"any": (year, second, first)})
        return _valid({"dmy": (year, second, first), "mdy": (year, first, second)})
    if _NUMBER.fullmatch(value):
        return _from_number(float(value.replace(",", ".")))
    if _MONTH_NAME.search(value) and re.search(r"\d\d", value):
        return _from_words(_CLOCK.sub(" ", _LEAD_IN.sub("", value)))
    return {}


def _valid(candidates: dict[str, tuple[int, int, int]]) -> dict[str, date]:
    found = {}
    for order, (year, month, day) in candidates.items():
        with suppress(ValueError):
            found[order] = date(year, month, day)
    return found if all(1970 < day.year < 2100 for day in found.values()) else {}


def _from_number(number: float) -> dict[str, date]:
    if 0 < number < 1e8 and int(number) in _EXCEL_DAYS:
        return {"any": date(1899, 12, 30) + timedelta(days=int(number))}
    if 19_700_101 <= number < 21_000_000:
        whole = int(number)
        return _valid({"any": (whole // 10_000, whole // 100 % 100, whole % 100)})
    # Seconds, milliseconds, microseconds or nanoseconds since 1970.
    for unit in (1, 1e3, 1e6, 1e9):
        if 6e8 < number / unit < 4e9:
            return {"any": date(1970, 1, 1) + timedelta(seconds=number / unit)}
    return {}


@lru_cache(maxsize=8192)
def _from_words(value: str) -> dict[str, date]:
    from dateutil import parser

    try:
        day = parser.parse(value, default=datetime(1, 1, 1), ignoretz=True)
    except (ValueError, OverflowError):
        return {}
    return _valid({"any": (day.year, day.month, day.day)})
