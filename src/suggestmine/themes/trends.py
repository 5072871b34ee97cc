"""How a theme's share of reviews moves over time."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

import numpy as np

_FALSE_DISCOVERY_RATE = 0.05


def _months(length: int) -> Callable[[date], date]:
    return lambda day: date(day.year, (day.month - 1) // length * length + 1, 1)


# For each unit: the longest span, in days, that it serves, and the first day of a day's period.
_UNITS: dict[str, tuple[float, Callable[[date], date]]] = {
    "day": (20, lambda day: day),
    "week": (180, lambda day: day - timedelta(day.weekday())),
    "month": (760, _months(1)),
    "quarter": (2600, _months(3)),
    "year": (float("inf"), _months(12)),
}


@dataclass(frozen=True)
class Period:
    start: date
    reviews: int
    partial: bool
    """The reviews begin after its first day, or end before its last."""


@dataclass(frozen=True)
class Trend:
    reviews: list[int]
    direction: str
    """``rising``, ``falling``, or ``steady`` where chance could explain the difference."""
    p_value: float


@dataclass(frozen=True)
class Timeline:
    unit: str
    periods: list[Period]
    recent: int
    """How many of the last periods are compared with all those before them."""

    def to_dict(self) -> dict[str, Any]:
        periods = [vars(period) | {"start": period.start.isoformat()} for period in self.periods]
        return vars(self) | {"periods": periods}


def timeline(days: list[date]) -> Timeline | None:
    """``None`` unless the reviews span more than one day."""
    days = _without_strays(sorted(days))
    if len(set(days)) < 2:
        return None
    first, last = min(days), max(days)
    unit = next(unit for unit, (span, _) in _UNITS.items() if (last - first).days <= span)
    start_of = _UNITS[unit][1]
    counts = Counter(map(start_of, days))
    starts = sorted({start_of(first + timedelta(n)) for n in range((last - first).days + 1)})
    cut = {start_of(first - timedelta(1)), start_of(last + timedelta(1))}
    periods = [Period(start, counts[start], start in cut) for start in starts]
    return Timeline(unit, periods, max(1, round(len(periods) / 4)))


def _without_strays(days: list[date]) -> list[date]:
    """One mistyped year would otherwise stretch the periods until no trend could show."""
    if len(days) < 20:
        return days
    low, high = days[len(days) // 20], days[-1 - len(days) // 20]
    reach = 3 * (high - low) + timedelta(365)
    return [day for day in days if low - reach <= day <= high + reach]


def trends(line: Timeline, days_by_theme: list[list[date]]) -> list[Trend]:
    """Fisher's exact test for each theme, corrected for testing them all (Benjamini-Hochberg)."""
    start_of = _UNITS[line.unit][1]
    totals = [period.reviews for period in line.periods]
    tallies = [Counter(map(start_of, days)) for days in days_by_theme]
    series = [[tally[period.start] for period in line.periods] for tally in tallies]
    log_factorials = np.concatenate([[0], np.log(np.arange(1, sum(totals) + 1)).cumsum()])
    tests = [_fisher(counts, totals, line.recent, log_factorials) for counts in series]
    ordered = np.sort([p_value for _, p_value in tests])
    passes = ordered <= _FALSE_DISCOVERY_RATE * np.arange(1, len(tests) + 1) / max(1, len(tests))
    limit = ordered[passes].max(initial=-1)
    return [
        Trend(counts, direction if p_value <= limit else "steady", float(f"{p_value:.2g}"))
        for counts, (direction, p_value) in zip(series, tests, strict=True)
    ]


def _fisher(
    counts: list[int], totals: list[int], recent: int, log_factorials: np.ndarray
) -> tuple[str, float]:
    # scipy.stats would take longer to import than a small report takes to make.
    def log_choose(n: int, k: np.ndarray | int) -> np.ndarray:
        return np.asarray(log_factorials[n] - log_factorials[k] - log_factorials[n - k])

    hits, late, everything = sum(counts), sum(totals[-recent:]), sum(totals)
    possible = np.arange(max(0, hits + late - everything), min(hits, late) + 1)
    chances = np.exp(
        log_choose(late, possible)
        + log_choose(everything - late, hits - possible)
        - log_choose(everything, hits)
    )
    seen = sum(counts[-recent:])
    above, below = chances[possible >= seen].sum(), chances[possible <= seen].sum()
    return "rising" if above < below else "falling", min(1.0, 2 * float(min(above, below)))
