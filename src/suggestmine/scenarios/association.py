"""How often each scenario and each feature share a sentence, and how far that is above chance."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import product
from math import log2
from typing import NamedTuple

from suggestmine.reading.quotes import Quote


class Named(NamedTuple):
    """The lexicon's entries in one distinct sentence."""

    scenarios: set[str]
    features: set[str]
    quotes: list[Quote]


@dataclass(frozen=True)
class Pair:
    scenario: str
    feature: str
    count: int
    """Distinct reviews."""
    sentences: int
    """Distinct sentences, so that copied text does not look like agreement."""
    pmi: float
    quotes: list[Quote]
    """One from each review."""


@dataclass(frozen=True)
class Matrix:
    """``scenarios`` and ``features`` give the number of scenario sentences that name each."""

    scenarios: dict[str, int]
    features: dict[str, int]
    cells: dict[tuple[str, str], Pair]

    def strongest(self, min_count: int, min_pmi: float) -> list[Pair]:
        """PMI alone would favour rare pairs, so the rank weighs it by the evidence."""
        kept = [
            p
            for p in self.cells.values()
            if min(p.count, p.sentences) >= min_count and p.pmi >= min_pmi
        ]
        return sorted(
            kept, key=lambda p: (-min(p.count, p.sentences) * p.pmi, p.scenario, p.feature)
        )


def co_occurrence(sentences: list[Named]) -> Matrix:
    scenarios = Counter(name for each in sentences for name in each.scenarios)
    features = Counter(name for each in sentences for name in each.features)
    together = defaultdict(list)
    for each in sentences:
        for names in product(each.scenarios, each.features):
            together[names].append(each)
    cells = {}
    for (scenario, feature), found in sorted(together.items()):
        chance = scenarios[scenario] * features[feature] / len(sentences)
        quotes = _one_a_review([quote for each in found for quote in each.quotes])
        pmi = round(log2(len(found) / chance), 4)
        cells[scenario, feature] = Pair(scenario, feature, len(quotes), len(found), pmi, quotes)
    return Matrix(_ranked(scenarios), _ranked(features), cells)


def _one_a_review(quotes: list[Quote]) -> list[Quote]:
    kept: dict[int, Quote] = {}
    for quote in quotes:
        kept.setdefault(id(quote.review), quote)
    return list(kept.values())


def _ranked(counts: Counter[str]) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))
