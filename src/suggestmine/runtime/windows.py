"""Token ids for the model. Text longer than the model's window is split, never cut."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tokenizers import Encoding, Tokenizer

_SHORT_WINDOW = 32
_SURROGATE = re.compile("[\ud800-\udfff]")
Parser = Callable[[list[list[str]]], list[list[tuple[int, int, int]]]]


class Place(NamedTuple):
    """Where a window's tokens are in their text."""

    text: str
    encoding: Encoding
    """Its offsets are read one at a time: listing them all for every text is slow."""
    tokens: range
    """The window's own positions, without its markers."""
    shift: int
    """What to add to such a position to index ``encoding``."""
    zone: range
    """The characters that are nearer to the middle of this window than to that of another."""


@dataclass
class Windows:
    ids: list[list[Any]] = field(default_factory=list)
    owners: list[int] = field(default_factory=list)
    """The index of each window's text."""
    places: list[Place] = field(default_factory=list)


class Windower:
    def __init__(self, tokenizer: Tokenizer, length: int, parser: Parser | None = None) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        # "[SEP]" in a review is text like any other.
        tokenizer.encode_special_tokens = True
        self._tokenizer = tokenizer
        self._length = length
        self._parser = parser
        # Every supported tokenizer adds the same number of markers, one or none, at each end.
        self._markers = tokenizer.num_special_tokens_to_add(False) // 2

    def split(self, texts: Sequence[str], *, placed: bool = False) -> Windows:
        # Half an emoji, which JSON can hold, is not valid input for the tokenizer.
        valid = [text if text.isascii() else _SURROGATE.sub(" ", text) for text in texts]
        if placed or self._parser:
            encodings = self._tokenizer.encode_batch(valid)
        else:
            encodings = self._tokenizer.encode_batch_fast(valid)
        windows, edge = Windows(), self._markers
        for owner, ids in enumerate(token_ids(valid, encodings, self._parser)):
            size = len(ids) - 2 * edge
            starts: Sequence[int] = (0,)
            if len(ids) <= self._length:
                windows.ids.append(ids)
            else:
                # An ask is drowned by the rest of a full window, so long text gets short ones.
                first, body, last = ids[:edge], ids[edge : edge + size], ids[edge + size :]
                size = min(_SHORT_WINDOW, self._length - 2 * edge)
                starts = range(0, len(body) - size // 4, size // 2)
                windows.ids += [first + body[start : start + size] + last for start in starts]
            windows.owners += [owner] * len(starts)
            if placed:
                windows.places += self._places(texts[owner], encodings[owner], starts, size)
        return windows

    def _places(
        self, text: str, encoding: Encoding, starts: Sequence[int], size: int
    ) -> list[Place]:
        edge, offsets = self._markers, encoding.offsets if len(starts) > 1 else []
        cuts = [0, *(offsets[edge + start + size // 4][0] for start in starts[1:]), len(text)]
        return [
            Place(
                text,
                encoding,
                range(edge, min(edge + size, len(encoding) - edge - start)),
                start,
                range(cuts[at], cuts[at + 1]),
            )
            for at, start in enumerate(starts)
        ]


def token_ids(texts: list[str], encodings: list[Encoding], parser: Parser | None) -> list[Any]:
    """Each text's ids. With a parser, a token is its id followed by its part of the parse."""
    if parser is None:
        return [encoding.ids for encoding in encodings]
    trees = parser(
        [
            [text[start:end] for start, end in encoding.offsets[1:-1]]
            for text, encoding in zip(texts, encodings, strict=True)
        ]
    )
    marker = (0, 0, 0)
    return [
        [(token, *node) for token, node in zip(encoding.ids, [marker, *tree, marker], strict=True)]
        for encoding, tree in zip(encodings, trees, strict=True)
    ]
