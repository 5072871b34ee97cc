"""The word-level tokenizer. Its cleaning is saved with it, so a model takes raw text."""

from collections import Counter
from collections.abc import Sequence

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers, processors
from transformers import PreTrainedTokenizerFast

_SPECIAL = {"pad_token": "<pad>", "unk_token": "<unk>", "bos_token": "<s>", "eos_token": "</s>"}
_CLEANING = {
    "[’`]": "'",
    r"\bwon't": "will not",
    r"\bcan(?:'t|not)\b": "can not",
    r"\bshan't": "shall not",
    r"\blet's": "let us",
    r"n't\b": " not",
    r"'re\b": " are",
    r"'ve\b": " have",
    r"'ll\b": " will",
    r"'d\b": " would",
    r"'m\b": " am",
    r"(?<=\bit|\bthat|\bthere|\bwhat|\bhe|\bshe|\bhere|\bwho)'s\b": " is",
    r"'s\b": "",
    r"[^\p{L}]+": " ",
}
_MIN_COUNT = 2
# Chinese has no spaces, so each character is a word. English is split as spaCy's parser expects.
_WORD = r"\p{Han}|\w+?(?=n't\b)|n't\b|'(?:s|re|ve|ll|d|m)\b|[^\W\p{Han}]+|\S"
_NO_CONTENT = ENGLISH_STOP_WORDS - {"bill", "call", "fire", "front", "show", "side", "system"}


def word_tokenizer(
    texts: list[str], style: str = "clean", extra_words: Sequence[str] = ()
) -> PreTrainedTokenizerFast:
    """``clean`` is the paper's cleaning, ``content`` also makes stop words unknown, and ``whole``
    keeps every character, for taggers.
    """
    rules = list(_CLEANING.items())[: 1 if style == "whole" else None]
    steps = [normalizers.Replace(Regex(pattern), text) for pattern, text in rules]
    cleaner = normalizers.Sequence([normalizers.NFKC(), normalizers.Lowercase(), *steps])
    splitter = pre_tokenizers.Split(Regex(_WORD), "removed", invert=True)
    counts = Counter(
        word for text in texts for word, _ in splitter.pre_tokenize_str(cleaner.normalize_str(text))
    )
    kept = {word for word, n in counts.items() if n >= _MIN_COUNT} | set(extra_words)
    if style == "content":
        kept = {word for word in kept - _NO_CONTENT if len(word) > 2 or word == "ad"}
    words = [*_SPECIAL.values(), *sorted(kept)]
    tokenizer = Tokenizer(models.WordLevel({word: i for i, word in enumerate(words)}, "<unk>"))
    tokenizer.normalizer = cleaner
    tokenizer.pre_tokenizer = splitter
    # With these markers no input is empty, even when cleaning leaves nothing of it.
    tokenizer.post_processor = processors.TemplateProcessing(
        single="<s> $A </s>", special_tokens=[(name, words.index(name)) for name in ("<s>", "</s>")]
    )
    return PreTrainedTokenizerFast(
        tokenizer_object=tokenizer, model_input_names=["input_ids", "attention_mask"], **_SPECIAL
    )
