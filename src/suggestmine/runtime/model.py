"""Run any back end over many texts: once for each distinct text, in batches of equal length."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, Protocol, Self

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from suggestmine.labels import KINDS, SUGGESTION_KINDS
from suggestmine.runtime.windows import Windower

Array = NDArray[Any]
Progress = Callable[[int, int], None]
HEADS = ("logits", "sentiment_logits", "embeddings")
# Large enough that most lengths fill a batch, small enough to bound memory and show progress.
_CHUNK = 4096


class Backend(Protocol):
    batch_tokens: int

    @property
    def streams(self) -> int:
        """How many batches may run at once."""

    def __call__(self, input_ids: Array) -> dict[str, Array]:
        """Map unpadded ``[batch, length]`` token ids to the ``HEADS`` that the model has."""


@dataclass(frozen=True)
class Outputs:
    """One row a text. A head that the model lacks, or that was not asked for, is ``None``."""

    scores: Array
    kinds: Array | None = None
    sentiments: Array | None = None
    embeddings: Array | None = None

    def kind_ids(self, threshold: float) -> Array:
        """The likeliest kind that agrees with the decision on ``scores``."""
        assert self.kinds is not None
        allowed = np.isin(KINDS, SUGGESTION_KINDS) == (self.scores >= threshold)[:, None]
        return np.where(allowed, self.kinds, -1).argmax(axis=1)


@dataclass(frozen=True)
class Model:
    backend: Backend
    windower: Windower
    threshold: float

    @classmethod
    def from_config(cls, backend: Backend, tokenizer: Tokenizer, config: dict[str, Any]) -> Self:
        windower = Windower(tokenizer, config.get("window_length", 128))
        return cls(backend, windower, config.get("suggestion_threshold", 0.5))

    def run(
        self, texts: Sequence[str], *, embed: bool = False, progress: Progress | None = None
    ) -> Outputs:
        index: dict[str, int] = {}
        order = np.array([index.setdefault(text, len(index)) for text in texts], dtype=np.intp)
        # An empty input still goes through the model once, to learn its outputs' shapes.
        distinct = list(index) or [""]
        merged: dict[str, Array] = {}
        if progress and index:
            progress(0, len(index))
        for at, heads in self._chunks(distinct, HEADS if embed else HEADS[:2]):
            for name, values in heads.items():
                if name not in merged:
                    merged[name] = np.empty((len(distinct), values.shape[1]), values.dtype)
                merged[name][at : at + len(values)] = values
            if progress:
                progress(min(at + _CHUNK, len(index)), len(index))
        heads = {name: values[order] for name, values in merged.items()}
        classes = _softmax(heads["logits"])
        return Outputs(
            scores=_scores(classes),
            kinds=classes if classes.shape[1] == len(KINDS) else None,
            sentiments=_softmax(heads["sentiment_logits"]) if "sentiment_logits" in heads else None,
            embeddings=heads.get("embeddings"),
        )

    def _chunks(
        self, texts: list[str], wanted: tuple[str, ...]
    ) -> Iterator[tuple[int, dict[str, Array]]]:
        """Yield each chunk's heads. The next chunk is tokenised while the last one still runs."""
        pool = ThreadPoolExecutor(self.backend.streams)
        waiting: deque[tuple[int, Array, list[tuple[list[int], Future[dict[str, Array]]]]]] = (
            deque()
        )
        try:
            for at in range(0, len(texts), _CHUNK):
                windows, owners = self.windower.split(texts[at : at + _CHUNK])
                submit = pool.submit if len(windows) > 1 else _run_now
                batches = [
                    (rows, submit(self.backend, np.array([windows[i] for i in rows], np.int64)))
                    for rows in _batches(windows, self.backend.batch_tokens)
                ]
                waiting.append((at, np.array(owners), batches))
                while len(waiting) > (at + _CHUNK < len(texts)):
                    start, owned, running = waiting.popleft()
                    yield start, _collect(owned, running, wanted)
        finally:
            pool.shutdown(cancel_futures=True)


def _run_now(backend: Backend, input_ids: Array) -> Future[dict[str, Array]]:
    """Spare a single sentence the cost of starting a thread."""
    future: Future[dict[str, Array]] = Future()
    future.set_result(backend(input_ids))
    return future


def _batches(windows: list[list[int]], tokens: int) -> Iterator[list[int]]:
    by_length = defaultdict(list)
    for row, window in enumerate(windows):
        by_length[len(window)].append(row)
    for length, rows in sorted(by_length.items(), reverse=True):
        size = max(1, tokens // max(1, length))
        for at in range(0, len(rows), size):
            yield rows[at : at + size]


def _collect(
    owners: Array,
    batches: list[tuple[list[int], Future[dict[str, Array]]]],
    wanted: tuple[str, ...],
) -> dict[str, Array]:
    results = [future.result() for _, future in batches]
    places = np.argsort(np.concatenate([rows for rows, _ in batches]))
    heads = {
        name: np.concatenate([result[name] for result in results])[places]
        for name in wanted
        if name in results[0]
    }
    if len(owners) > owners[-1] + 1:
        # A long text is what its most suggestion-like window is: one ask makes it a request.
        ranked = np.lexsort((-_scores(_softmax(heads["logits"])), owners))
        best = ranked[np.unique(owners[ranked], return_index=True)[1]]
        heads = {name: values[best] for name, values in heads.items()}
    if "embeddings" in heads:
        lengths = np.linalg.norm(heads["embeddings"], axis=1, keepdims=True)
        heads["embeddings"] = (heads["embeddings"] / np.maximum(lengths, 1e-9)).astype(np.float16)
    return heads


def _softmax(logits: Array) -> Array:
    powers = np.exp(logits - logits.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


def _scores(classes: Array) -> Array:
    if classes.shape[1] == len(KINDS):
        return np.minimum(classes[:, : len(SUGGESTION_KINDS)].sum(axis=1), 1)
    return classes[:, 1]
