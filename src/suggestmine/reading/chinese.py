"""Chinese sentences. Writers chain several with commas, so long ones are cut there too."""

import re
from collections.abc import Iterator

from suggestmine.reading.sentences import sentence_spans

# With its two markers, this is the length that the detector is trained on.
_LONGEST = 30
# Sites join a review's sections as "【动力】...【油耗】...", and scrapers write a line break as \n.
_SECTION = re.compile("【?[^【]+|【")
_CLAUSE = re.compile(r"(?:[^，,；;：\s]|(?<=[A-Za-z0-9]) (?=[A-Za-z0-9]))+[，,；;：]*")


def chinese_spans(text: str) -> Iterator[tuple[int, int]]:
    """``(start, end)`` of each sentence, or of each run of its clauses that fits the detector."""
    plain = text.replace("\\n", " \n")
    for sentence in sentence_spans(plain):
        for section in _SECTION.finditer(plain, *sentence):
            start = end = -1
            for clause in _CLAUSE.finditer(plain, *section.span()):
                if start >= 0 and clause.end() - start > _LONGEST:
                    yield start, end
                    start = -1
                start, end = clause.start() if start < 0 else start, clause.end()
            if start >= 0:
                yield start, end
