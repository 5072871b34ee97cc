"""Sentence boundaries for text as people type it, with exact offsets.

General splitters expect edited prose. Reviews leave out spaces and capitals, end sentences with
emoji and list their wishes line by line, so the rules here are written for those habits.
"""

import re

_EMOJI = "\U0001f000-\U0001faff\u2600-\u27bf\u2b00-\u2bff\ufe0f\u200d"
_BREAK = r"(?:[\r\n\u2028\u2029]|<br\s{0,3}/?>|</p>)"
_CANDIDATE = re.compile(
    rf"""(?P<stop>[.!?…。！？]+)["'”’)\]」』]*(?:[ ]?[{_EMOJI}]+|[ ][:;]-?[()D](?!\w))*
       | (?P<line>{_BREAK})
       | (?P<emoji>[{_EMOJI}]+|[:;]-?[()](?=[ ]))
       | (?P<bullet>(?=[ ]•))""",
    re.VERBOSE | re.IGNORECASE,
)
_GAP = re.compile(rf"(?:\s|{_BREAK})*", re.IGNORECASE)
_ANY_BREAK = re.compile(_BREAK, re.IGNORECASE)
_LAST_WORD = re.compile(r"[^\s(\"“]*$")
_LETTER = re.compile(r"[^\W\d_]")
_CHINESE = re.compile(r"[\u3400-\u9fff]")
_ADDRESS = re.compile(r"://|www\b|@", re.IGNORECASE)
_DOTTED_ENDING = re.compile(
    r"(?:com|net|org|gov|edu|io|co|uk|de|fm|js|py|exe|dll|apk|pdf|docx?|xlsx?|pptx?|txt|csv|xml"
    r"|xaml|json|html?|zip|png|jpe?g|gif|mp[34]|md|cs|[a-z]\.)(?![a-z])",
    re.IGNORECASE,
)
_TITLES = re.compile(r"mrs?|ms|dr|prof|st|mt|vs|e\.g|eg|i\.e|ie|approx|incl|esp|rs|pl[sz]", re.I)
_ABBREVIATIONS = re.compile(
    r"etc|\d*(?:mins?|hrs?|yrs?|ft)|sq|ave|blvd|dept|inc|ltd|\d*(?:[a-z]\.)+[a-z]", re.IGNORECASE
)
_UNFINISHED = re.compile(
    r"(?:,|\b(?:a|an|the|and|or|but|to|of|for|with|from|at|by|if|that|because|my|your|is|are|was"
    r"|were|be|have|has|could|would|should|can|will|i|we|they))$",
    re.IGNORECASE,
)
_WRAP_WIDTHS = range(60, 81)
_LOOK_BACK = 100


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Return ``(start, end)`` for each sentence. The spans cover every non-space character."""
    spans: list[tuple[int, int]] = []
    start = len(text) - len(text.lstrip())
    end_of_text = len(text.rstrip())
    position = start
    letter = _LETTER.search(text, start)
    while letter and (match := _CANDIDATE.search(text, position, end_of_text)):
        gap = _GAP.match(text, match.start() if match["line"] else match.end())
        assert gap is not None
        following = position = max(gap.end(), match.start() + 1)
        if following >= end_of_text:
            break
        # List numbers, bullets and bare emoji are not sentences: they join the words after them.
        if letter.start() >= match.start() or not _ends_sentence(text, match, following):
            continue
        letter = _LETTER.search(text, following)
        if letter:
            spans.append((start, start + len(text[start:following].rstrip())))
            start = following
    if start < end_of_text:
        spans.append((start, end_of_text))
    return spans


def split_sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]


def _ends_sentence(text: str, match: re.Match[str], following: int) -> bool:
    before = text[max(0, match.start() - _LOOK_BACK) : match.start()]
    after = text[following : following + 8]
    if match["line"]:
        return not _is_wrapped(before, text[match.start() : following], after)
    if match["bullet"] is not None or _ANY_BREAK.search(text, match.end(), following):
        return True
    if match["emoji"]:
        return after[0].isupper() and not _UNFINISHED.search(before.rstrip())
    stop = match["stop"]
    if after[0] in ",;:":
        return False
    if stop[-1] in "。！？":
        return True
    if stop[-1] == "…" or stop.endswith(".."):
        return after[0].isupper() and not re.match(r"I\b", after)
    if match[0][-1] in "\"”')" and after[0].islower():
        return False
    word = _LAST_WORD.search(before)
    assert word is not None
    if following == match.end():
        return _ends_without_space(word[0], stop, after)
    return stop != "." or _full_stop_ends(before, word[0], after)


def _is_wrapped(before: str, gap: str, after: str) -> bool:
    """Whether a line break only wraps a sentence, as in text pasted from an email."""
    if not after[0].islower() or gap.strip(" ") not in ("\n", "\r\n", "\r"):
        return False
    line = re.split("[\r\n]", before)[-1].rstrip()
    return bool(_UNFINISHED.search(line)) or len(line) in _WRAP_WIDTHS


def _ends_without_space(word: str, stop: str, after: str) -> bool:
    if _CHINESE.match(after):
        return True
    if _ADDRESS.search(word) or not after[0].isalpha():
        return False
    if stop != ".":
        return True
    short = len(word) < 2 or not word[-1].isalpha() or _TITLES.fullmatch(word)
    return not short and not _DOTTED_ENDING.match(after) and "." not in word[-2:]


def _full_stop_ends(before: str, word: str, after: str) -> bool:
    if _TITLES.fullmatch(word) and not (word.lower().startswith("pl") and len(before) > 20):
        return False
    if _ABBREVIATIONS.fullmatch(word):
        return after[0].isupper()
    if word.lower() == "no":
        return not after[0].isdigit()
    numbers_a_list = word.isdigit() and before.removesuffix(word).rstrip().endswith(":")
    return not numbers_a_list
