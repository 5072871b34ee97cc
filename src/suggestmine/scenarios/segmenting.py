"""Sentences to words, keeping together the words and phrases of a dictionary."""

import re
import string
from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple

import jieba

from suggestmine.reading.language import is_chinese

_ENGLISH_WORD = re.compile(r"[^\W_]+(?:['’]\w+)?")
# str.lower can change a text's length, and with it the offsets.
_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)
# High enough for a user's word to beat the ordinary words that overlap it.
_FREQUENCY = 2000


class Word(NamedTuple):
    text: str
    """In lower case."""
    start: int
    end: int
    noun_or_verb: bool
    """English is not tagged for this, and counts as one."""


def normal(term: str) -> str:
    """The form in which a term comes out of a ``Segmenter``."""
    lower = term.lower().replace("’", "'")
    return lower.strip() if is_chinese(lower) else " ".join(_ENGLISH_WORD.findall(lower))


class Segmenter:
    def __init__(self, dictionary: Iterable[str]) -> None:
        self._dictionary = set(map(normal, dictionary)) - {""}
        self._longest = max((term.count(" ") + 1 for term in self._dictionary), default=1)
        self._openers = {term.partition(" ")[0] for term in self._dictionary if " " in term}

    def __call__(self, text: str, chinese: bool) -> list[Word]:
        return self._chinese(text) if chinese else self._english(text)

    def _english(self, text: str) -> list[Word]:
        matches = list(_ENGLISH_WORD.finditer(text))
        plain = [match[0].lower().replace("’", "'") for match in matches]
        words, at = [], 0
        while at < len(plain):
            longest = min(self._longest, len(plain) - at) if plain[at] in self._openers else 1
            size = next(
                n for n in range(longest, 0, -1)
                if n == 1 or " ".join(plain[at : at + n]) in self._dictionary
            )  # fmt: skip
            phrase = " ".join(plain[at : at + size])
            words.append(Word(phrase, matches[at].start(), matches[at + size - 1].end(), True))
            at += size
        return words

    def _chinese(self, text: str) -> list[Word]:
        words, at = [], 0
        # The dictionary already has the new words that matter, so jieba's slow guessing is off.
        for word, part in self._jieba.cut(text.translate(_LOWER), HMM=False):
            if word.isalnum() or word in self._dictionary:
                words.append(Word(word, at, at + len(word), part[0] in "nv"))
            at += len(word)
        return words

    @cached_property
    def _jieba(self) -> Any:
        from jieba.posseg import POSTokenizer

        # jieba would log its start-up, and load its cached dictionary from the shared temporary folder.
        segmenter = jieba.Tokenizer()
        segmenter.FREQ, segmenter.total = segmenter.gen_pfdict(segmenter.get_dict_file())
        segmenter.initialized = True
        for term in sorted(self._dictionary, key=lambda term: (len(term), term)):
            if " " not in term and not term.isascii():
                segmenter.add_word(term, max(segmenter.suggest_freq(term), _FREQUENCY), "n")
        return POSTokenizer(segmenter)
