"""What customers name and the maker does not, and the reverse."""

from collections import Counter
from itertools import product
from typing import Any

from suggestmine.scenarios.association import Named, Pair
from suggestmine.scenarios.lexicon import SIDES

Gaps = dict[str, list[Any]]


def compare(customers: list[Named], pairs: list[Pair], maker: list[Named]) -> dict[str, Gaps]:
    """Each list has the most mentioned first. ``customers`` is all of their sentences."""
    gaps = {}
    for side in SIDES:
        theirs, claimed = (
            _ranked([name for each in sentences for name in getattr(each, side)])
            for sentences in (customers, maker)
        )
        gaps[side] = _gaps(theirs, set(theirs), claimed)
    said, promised = (
        [pair for each in sentences for pair in product(each.scenarios, each.features)]
        for sentences in (customers, maker)
    )
    strong = [(pair.scenario, pair.feature) for pair in pairs]
    return gaps | {"pairs": _gaps(strong, set(said), _ranked(promised))}


def _gaps(notable: list[Any], mentioned: set[Any], claimed: list[Any]) -> Gaps:
    known = set(claimed)
    return {
        "customers_only": [item for item in notable if item not in known],
        "both": [item for item in claimed if item in mentioned],
        "maker_only": [item for item in claimed if item not in mentioned],
    }


def _ranked(items: list[Any]) -> list[Any]:
    counts = Counter(items)
    return sorted(counts, key=lambda item: (-counts[item], item))
