"""Token ids for the model. Text longer than the model's window is split, never cut."""

import re
from collections.abc import Sequence

from tokenizers import Tokenizer

_SHORT_WINDOW = 32
_SURROGATE = re.compile("[\ud800-\udfff]")


class Windower:
    def __init__(self, tokenizer: Tokenizer, length: int) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        # "[SEP]" in a review is text like any other.
        tokenizer.encode_special_tokens = True
        self._tokenizer = tokenizer
        self._length = length
        # Every supported tokenizer adds the same number of markers, one or none, at each end.
        self._markers = tokenizer.num_special_tokens_to_add(False) // 2

    def split(self, texts: Sequence[str]) -> tuple[list[list[int]], list[int]]:
        """Return the windows, and for each the index of its text."""
        windows: list[list[int]] = []
        owners: list[int] = []
        # Half an emoji, which JSON can hold, is not valid input for the tokenizer.
        valid = [text if text.isascii() else _SURROGATE.sub("", text) for text in texts]
        for owner, encoding in enumerate(self._tokenizer.encode_batch_fast(valid)):
            ids = encoding.ids
            parts = [ids] if len(ids) <= self._length else self._overlapping(ids)
            windows += parts
            owners += [owner] * len(parts)
        return windows, owners

    def _overlapping(self, ids: list[int]) -> list[list[int]]:
        end = len(ids) - self._markers
        first, body, last = ids[: self._markers], ids[self._markers : end], ids[end:]
        # An ask is drowned by the rest of a full window, so long text gets short ones.
        size = min(_SHORT_WINDOW, self._length - 2 * self._markers)
        starts = range(0, len(body) - size // 4, size // 2)
        return [first + body[start : start + size] + last for start in starts]
