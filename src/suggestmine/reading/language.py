"""Tell English and Chinese from the languages that the models do not cover."""

import re
from functools import cache

from py3langid.langid import MODEL_FILE, LanguageIdentifier

_WORD = re.compile(r"[^\W\d_]+")
_LETTER = re.compile(r"[^\W\d_]")
_HAN = re.compile("[\u3400-\u9fff]")
_KANA = re.compile("[\u3040-\u30ff]")
_NOT_LATIN = re.compile(
    r"[^\W\d_a-zA-Z\u00aa-\u024f\u1e00-\u1eff\uff21-\uff5a\U0001d400-\U0001d7ff]"
)
# Frequent in English reviews and not words of other major languages. They settle most text quickly.
_PLAINLY_ENGLISH = re.compile(
    r"\b(?:the|and|it|this|that|you|your|they|with|not|but|have|are|very|too|my|would|should|could"
    r"|please|more|good|great|nice|love|bad|can|when|need|needs|add|there|from|just|were|what)\b",
    re.IGNORECASE,
)
# The identifier knows many rare languages, and on a few words of English it often picks one.
_LATIN_SCRIPT = "en es pt fr de it nl pl tr ro cs sv da no fi hu id vi tl hr sk lt ca".split()
_SURE = 0.7


def is_english(text: str) -> bool:
    """Whether to analyse ``text``. Latin-script text too short to identify passes as English."""
    words = _WORD.findall(text)
    # A Chinese character says about as much as three Latin letters.
    if not text.isascii() and 4 * len(_NOT_LATIN.findall(text)) > sum(map(len, words)):
        return False
    if len(words) < 3 or 8 * len(_PLAINLY_ENGLISH.findall(text)) >= len(words):
        return True
    language, probability = _identifier().classify(text.lower())
    return bool(language == "en" or probability < _SURE)


def is_chinese(text: str) -> bool:
    """Japanese has Chinese characters too, but never without kana."""
    characters = len(_HAN.findall(text))
    return 4 * characters > len(_LETTER.findall(text)) and 8 * len(_KANA.findall(text)) < characters


@cache
def _identifier() -> LanguageIdentifier:
    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    identifier.set_languages(_LATIN_SCRIPT)
    return identifier
