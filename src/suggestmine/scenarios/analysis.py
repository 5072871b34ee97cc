"""The steps from reviews to ranked pairs of a scenario and a feature."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from suggestmine.errors import SuggestmineError
from suggestmine.reading.reviews import Review
from suggestmine.runtime.complete import CompleteModel
from suggestmine.scenarios.association import Matrix, Named, Pair, co_occurrence
from suggestmine.scenarios.claims import Gaps, compare
from suggestmine.scenarios.detection import Detected, detect
from suggestmine.scenarios.lexicon import SIDES, Lexicon
from suggestmine.scenarios.proposal import Index, found_words, propose, stop_words, tagged_terms
from suggestmine.scenarios.segmenting import Segmenter, normal


@dataclass(frozen=True)
class Analysis:
    lexicon: Lexicon
    sentences: dict[str, int]
    """Distinct ones: ``all``, and those ``with_scenario``."""
    matrix: Matrix
    pairs: list[Pair]
    min_count: int
    min_pmi: float
    claims: dict[str, Gaps] | None


def analyse(
    reviews: list[Review],
    english: CompleteModel,
    given: Lexicon,
    claims: list[Review] | None,
    min_count: int,
    min_pmi: float,
) -> Analysis:
    if not math.isfinite(min_pmi):
        raise SuggestmineError(f"The least PMI must be a number of bits, not {min_pmi}.")
    sentences = detect(reviews, english)
    lexicon = given
    if given.scenarios is None or given.features is None:
        segment = Segmenter([*found_words(sentences), *given.words()])
        lexicon = propose(given, sentences, [segment(s.text, s.chinese) for s in sentences])
    # Counting uses the lexicon alone, so that passing it back unedited gives the same report.
    named = _scenario_sentences(sentences, lexicon)
    matrix = co_occurrence(named)
    pairs = matrix.strongest(min_count, min_pmi)
    gaps = None
    if claims is not None:
        claimed = detect(claims, english)
        name = _namer(_with_claimed_words(lexicon, claimed))
        gaps = compare(list(map(name, sentences)), pairs, list(map(name, claimed)))
    counts = {"all": len(sentences), "with_scenario": len(named)}
    return Analysis(lexicon, counts, matrix, pairs, min_count, min_pmi, gaps)


def _scenario_sentences(sentences: list[Detected], lexicon: Lexicon) -> list[Named]:
    """Those that the detector picks, and those with a user's scenario that it does not know."""
    name = _namer(lexicon)
    named = [name(sentence) for sentence in sentences if sentence.has_scenario]
    tagged = {normal(term.term) for sentence in sentences for term in sentence.terms.scenarios}
    unknown = {
        entry: words
        for entry, others in (lexicon.scenarios or {}).items()
        if (words := [word for word in map(normal, (entry, *others)) if word not in tagged])
    }
    if unknown:
        pattern = re.compile("|".join(re.escape(w) for words in unknown.values() for w in words))
        others = (s for s in sentences if not s.has_scenario and pattern.search(normal(s.text)))
        named += [each for each in map(name, others) if each.scenarios & unknown.keys()]
    return named


def _namer(lexicon: Lexicon) -> Callable[[Detected], Named]:
    segment = Segmenter(lexicon.words())
    scenarios, features = (
        {normal(word): name for name, others in entries.items() for word in (name, *others)}
        for entries in (lexicon.scenarios or {}, lexicon.features or {})
    )

    def name(sentence: Detected) -> Named:
        words = [word.text for word in segment(sentence.text, sentence.chinese)]
        return Named(
            {scenarios[word] for word in words if word in scenarios},
            {features[word] for word in words if word in features},
            sentence.quotes,
        )

    return name


def _with_claimed_words(lexicon: Lexicon, claimed: list[Detected]) -> Lexicon:
    """A lexicon made from reviews lacks whatever only the maker talks about."""
    known = set(map(normal, lexicon.words())) | stop_words(lexicon)
    sides = {side: dict(getattr(lexicon, side)) for side in SIDES}
    for side, entries in sides.items():
        index = Index()
        for entry, others in entries.items():
            for word in (entry, *others):
                index.add(normal(word), entry)
        for word in (normal(term.term) for each in claimed for term in tagged_terms(each)[side]):
            if len(word) > 1 and word not in known:
                known.add(word)
                name = index.find(word, by_part=True) or word
                index.add(word, name)
                entries[name] = [*entries.get(name, []), word]
    return replace(lexicon, scenarios=sides["scenarios"], features=sides["features"])
