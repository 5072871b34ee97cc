"""Propose a lexicon: frequent words as seeds, sorted by the detector's tags and expanded."""

from collections import Counter
from dataclasses import replace

from gensim.models import Word2Vec
from gensim.parsing.preprocessing import STOPWORDS

from suggestmine.reading.language import is_chinese
from suggestmine.runtime.terms import Term
from suggestmine.scenarios.detection import Detected
from suggestmine.scenarios.lexicon import SIDES, Entries, Lexicon
from suggestmine.scenarios.segmenting import Word, normal
from suggestmine.themes.opinions import term_key
from suggestmine.themes.wording import content_words

_SEEDS = 100
# The share of a word's occurrences that the detector must tag, by how the word came up.
_SEED_SHARE, _SIMILAR_SHARE, _ALONE_SHARE = 0.4, 0.3, 0.6
_SIMILAR_WORDS, _SIMILARITY = 10, 0.6
_FEWEST_FOR_VECTORS, _MOST_FOR_VECTORS = 5_000, 60_000
_MOST_ENTRIES = 300
_OPPOSING = {
    *"不没非无前后冷热",
    *"no not away off out outside without before after hot cold".split(),
}
_ENGLISH_STOP_WORDS = STOPWORDS - {"back", "bill", "call", "computer", "front", "side", "system"}
_CHINESE_STOP_WORDS = """车 车子 汽车 开车 驾驶 行驶 使用 时候 感觉 觉得 问题 东西 产品 商品 宝贝 方面 情况
地方 时间 公里 没有 可以 就是 还是 不错 效果 表现 平时 日常 正常""".split()


def tagged_terms(sentence: Detected) -> dict[str, tuple[Term, ...]]:
    return {"scenarios": sentence.terms.scenarios, "features": sentence.terms.aspects}


def found_words(sentences: list[Detected]) -> list[str]:
    """The user dictionary that the detector's tags give. One Chinese tag alone may be a slip."""
    counts = Counter(
        (term.term, sentence.chinese)
        for sentence in sentences
        for terms in tagged_terms(sentence).values()
        for term in terms
    )
    return [word for (word, chinese), n in counts.items() if n > chinese and len(word) > 1]


def stop_words(lexicon: Lexicon) -> set[str]:
    return {*_CHINESE_STOP_WORDS, *_ENGLISH_STOP_WORDS, *map(normal, lexicon.stop_words)}


def propose(given: Lexicon, sentences: list[Detected], words: list[list[Word]]) -> Lexicon:
    """Fill in the sides that ``given`` lacks."""
    if not (missing := [side for side in SIDES if getattr(given, side) is None]):
        return given
    passed_over = stop_words(given) | set(map(normal, replace(given, dictionary=[]).words()))
    seen: Counter[str] = Counter()
    with_scenario: Counter[str] = Counter()
    tagged: dict[str, Counter[str]] = {side: Counter() for side in SIDES}
    for sentence, found in zip(sentences, words, strict=True):
        kept = [word for word in found if word.noun_or_verb and word.text not in passed_over]
        kept = [word for word in kept if len(word.text) > 1]
        seen.update(word.text for word in kept)
        with_scenario.update(word.text for word in kept if sentence.has_scenario)
        for side, terms in tagged_terms(sentence).items():
            places = {(term.start, term.end) for term in terms}
            tagged[side].update(word.text for word in kept if (word.start, word.end) in places)
    # "Hotel" is the product as a whole, but "at the hotel" is a place to use one.
    telling = (word for word in with_scenario if content_words(word) or " " in word)
    ranked = sorted(telling, key=lambda w: (-with_scenario[w], w))
    similar = _similar(ranked[:_SEEDS], words)
    proposed = {}
    for side in missing:
        share = {
            word: tagged[side][word] / seen[word]
            for word in ranked
            if side == max(SIDES, key=lambda other: tagged[other][word])
        }
        seeds = {word for word in ranked[:_SEEDS] if share.get(word, 0) >= _SEED_SHARE}
        near = {word for seed in seeds for word in similar.get(seed, ())}
        members = [
            word
            for word in share
            if word in seeds or share[word] >= (_SIMILAR_SHARE if word in near else _ALONE_SHARE)
        ]
        proposed[side] = _merged(members, with_scenario, by_part=side == "scenarios")
    return replace(given, **proposed, text=None)  # type: ignore[arg-type]


def _similar(seeds: list[str], words: list[list[Word]]) -> dict[str, list[str]]:
    """Each seed's neighbours by skip-gram. A small corpus has only the tags to go by."""
    if len(words) < _FEWEST_FOR_VECTORS or not seeds:
        return {}
    corpus = [[word.text for word in found] for found in words[:_MOST_FOR_VECTORS]]
    # One worker makes the vectors repeatable.
    vectors = Word2Vec(corpus, vector_size=600, window=5, sg=1, min_count=3, workers=1).wv
    return {
        seed: [
            w
            for w, cosine in vectors.most_similar(seed, topn=_SIMILAR_WORDS)
            if cosine >= _SIMILARITY
        ]
        for seed in seeds
        if seed in vectors
    }


class Index:
    """Finds the entry that a word belongs to, by its key or by a run of that key's parts."""

    def __init__(self) -> None:
        self._names: dict[tuple[str, ...], str] = {}

    def add(self, word: str, name: str) -> None:
        self._names.setdefault(_parts(word), name)

    def find(self, word: str, *, by_part: bool) -> str | None:
        """``by_part`` joins 高速路 to 高速, and "late at night" to "at night", but no opposites."""
        parts = _parts(word)
        for size in range(len(parts), 0 if by_part else len(parts) - 1, -1):
            for at in range(len(parts) - size + 1):
                name = self._names.get(parts[at : at + size])
                if name and _OPPOSING.isdisjoint(parts[:at] + parts[at + size :]):
                    return name
        return None


def _parts(word: str) -> tuple[str, ...]:
    return tuple(word) if is_chinese(word) else term_key(word)


def _merged(ranked: list[str], counts: Counter[str], *, by_part: bool) -> Entries:
    entries: Entries = {}
    index = Index()
    for word in ranked:
        if name := index.find(word, by_part=by_part):
            entries[name].append(word)
        else:
            index.add(word, word)
            entries[word] = []
    totals = {name: sum(counts[w] for w in (name, *others)) for name, others in entries.items()}
    kept = sorted((name for name in entries if totals[name] > 1), key=lambda name: -totals[name])
    return {name: entries[name] for name in kept[:_MOST_ENTRIES]}
