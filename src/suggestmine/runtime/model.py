"""Run any back end over many texts: once for each distinct text, in batches of equal length."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from math import inf, log
from typing import Any, Protocol, Self

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from suggestmine.labels import KINDS, SUGGESTION_KINDS
from suggestmine.runtime.terms import TOKEN_HEADS, Terms, joined, read_terms
from suggestmine.runtime.windows import Parser, Windower, Windows

Array = NDArray[Any]
Progress = Callable[[int, int], None]
HEADS = ("logits", "sentiment_logits", "embeddings", "early_logits", *TOKEN_HEADS)
# Large enough that most lengths fill a batch, small enough to bound memory and show progress.
_CHUNK = 4096
_PROBLEM = KINDS.index("problem")
_SCORES = frozenset({"scores"})
_Batches = list[tuple[list[int], Future[dict[str, Any]]]]


class Backend(Protocol):
    batch_tokens: int

    @property
    def streams(self) -> int:
        """How many batches may run at once."""

    def __call__(self, input_ids: Array, cut: float) -> dict[str, Array]:
        """Map unpadded ``[batch, length]`` token ids to the ``HEADS`` that the model has.

        Rows whose early logit is below ``cut`` may be left out of the other heads.
        """


@dataclass(frozen=True)
class Outputs:
    """One row a text. A head that the model lacks, or that was not asked for, is ``None``."""

    scores: Array
    """Zeros from a model that gives only sentiment or tags."""
    kinds: Array | None = None
    sentiments: Array | None = None
    embeddings: Array | None = None
    terms: list[Terms] | None = None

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
    labels: tuple[str, ...]
    cut: float = -inf
    """A text whose early logit is below this takes its score from that, and may stop there."""

    @classmethod
    def from_config(
        cls,
        backend: Backend,
        tokenizer: Tokenizer,
        config: dict[str, Any],
        parser: Parser | None = None,
    ) -> Self:
        low = config.get("exit_below", 0)
        return cls(
            backend,
            Windower(tokenizer, config.get("window_length", 128), parser),
            config.get("suggestion_threshold", 0.5),
            tuple(config["id2label"].values()),
            log(low / (1 - low)) if low else -inf,
        )

    def scores(self, texts: Sequence[str]) -> Array:
        """The scores of ``run``, with no work for another head."""
        return np.asarray(self._heads(texts, _SCORES, None)["scores"])

    def run(
        self,
        texts: Sequence[str],
        *,
        embed: bool = False,
        tag: bool = False,
        progress: Progress | None = None,
    ) -> Outputs:
        optional = {name for name, asked in (("embeddings", embed), ("terms", tag)) if asked}
        heads = self._heads(texts, _SCORES | {"kinds", "sentiments"} | optional, progress)
        terms = heads.pop("terms", None)
        return Outputs(**heads, terms=None if terms is None else terms.tolist())

    def _heads(
        self, texts: Sequence[str], wanted: frozenset[str], progress: Progress | None
    ) -> dict[str, Any]:
        index: dict[str, int] = {}
        order = np.array([index.setdefault(text, len(index)) for text in texts], dtype=np.intp)
        # An empty input still goes through the model once, to learn its outputs' shapes.
        distinct = list(index) or [""]
        merged: dict[str, Array] = {}
        if progress and index:
            progress(0, len(index))
        for at, heads in self._chunks(distinct, wanted):
            for name, values in heads.items():
                if name not in merged:
                    merged[name] = np.empty((len(distinct), *values.shape[1:]), values.dtype)
                merged[name][at : at + len(values)] = values
            if progress:
                progress(min(at + _CHUNK, len(index)), len(index))
        return {name: values[order] for name, values in merged.items()}

    def _chunks(
        self, texts: list[str], wanted: frozenset[str]
    ) -> Iterator[tuple[int, dict[str, Array]]]:
        """Yield each chunk's heads. The next chunk is tokenised while the last one still runs."""
        pool = ThreadPoolExecutor(self.backend.streams)
        waiting: deque[tuple[int, Windows, _Batches]] = deque()
        # Where most rows stop early, a batch has to start larger to be worth the other layers.
        tokens = self.backend.batch_tokens * (2 if wanted == _SCORES and self.cut > -inf else 1)
        try:
            for at in range(0, len(texts), _CHUNK):
                windows = self.windower.split(texts[at : at + _CHUNK], placed="terms" in wanted)
                submit = pool.submit if len(windows.ids) > 1 else _run_now
                batches = [
                    (rows, submit(self._answer, windows, rows, wanted))
                    for rows in _batches(windows.ids, tokens)
                ]
                waiting.append((at, windows, batches))
                while len(waiting) > (at + _CHUNK < len(texts)):
                    start, split, running = waiting.popleft()
                    yield start, _collect(split, running, self.threshold)
        finally:
            pool.shutdown(cancel_futures=True)

    def _answer(self, windows: Windows, rows: list[int], wanted: frozenset[str]) -> dict[str, Any]:
        input_ids = np.array([windows.ids[row] for row in rows], np.int64)
        heads = self.backend(input_ids, self.cut if wanted == _SCORES else -inf)
        found: dict[str, Any] = {"scores": np.zeros(len(rows), np.float32)}
        if "logits" in heads:
            classes = _softmax(heads["logits"])
            found["scores"] = _scores(classes)
            if classes.shape[1] == len(KINDS):
                found["kinds"] = classes
        if "early_logits" in heads:
            early, late = heads["early_logits"][:, 0], found["scores"]
            went_on = early >= self.cut
            found["scores"] = 1 / (1 + np.exp(-early))
            found["scores"][went_on] = late[
                went_on if len(late) == len(rows) else slice(sum(went_on))
            ]
        if "sentiment_logits" in heads and "sentiments" in wanted:
            found["sentiments"] = _softmax(heads["sentiment_logits"])
        if "embeddings" in heads and "embeddings" in wanted:
            lengths = np.linalg.norm(heads["embeddings"], axis=1, keepdims=True)
            found["embeddings"] = (heads["embeddings"] / np.maximum(lengths, 1e-9)).astype(
                np.float16
            )
        if "tag_logits" in heads and "terms" in wanted:
            terms = read_terms(heads, [windows.places[row] for row in rows])
            found["terms"] = np.fromiter(terms, object, len(rows))
        return {name: values for name, values in found.items() if name in wanted}


def _run_now(answer: Callable[..., Any], *arguments: Any) -> Future[Any]:
    """Spare a single sentence the cost of starting a thread."""
    future: Future[Any] = Future()
    future.set_result(answer(*arguments))
    return future


def _batches(windows: list[list[int]], tokens: int) -> Iterator[list[int]]:
    by_length = defaultdict(list)
    for row, window in enumerate(windows):
        by_length[len(window)].append(row)
    for length, rows in sorted(by_length.items(), reverse=True):
        size = max(1, tokens // max(1, length))
        for at in range(0, len(rows), size):
            yield rows[at : at + size]


def _collect(windows: Windows, batches: _Batches, threshold: float) -> dict[str, Array]:
    results = [future.result() for _, future in batches]
    order = np.argsort(np.concatenate([rows for rows, _ in batches]))
    heads = {name: np.concatenate([each[name] for each in results])[order] for name in results[0]}
    owners = np.array(windows.owners)
    if len(owners) == owners[-1] + 1:
        return heads
    # One ask makes a long text a request. Without one, one complaint makes it a problem.
    scores = telling = heads["scores"]
    if "kinds" in heads:
        telling = np.where(scores >= threshold, 1 + scores, heads["kinds"][:, _PROBLEM])
    ranked = np.lexsort((-telling, owners))
    _, firsts, counts = np.unique(owners, return_index=True, return_counts=True)
    texts = {name: values[ranked[firsts]] for name, values in heads.items()}
    texts["scores"] = np.maximum.reduceat(scores, firsts)
    if "sentiments" in heads and not scores.any():
        texts["sentiments"] = np.add.reduceat(heads["sentiments"], firsts) / counts[:, None]
    if "terms" in heads:
        for owner in np.flatnonzero(counts > 1):
            own = slice(firsts[owner], firsts[owner] + counts[owner])
            texts["terms"][owner] = joined(heads["terms"][own].tolist(), windows.places[own])
    return texts


def _softmax(logits: Array) -> Array:
    powers = np.exp(logits - logits.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


def _scores(classes: Array) -> Array:
    if classes.shape[1] == len(KINDS):
        return np.minimum(classes[:, : len(SUGGESTION_KINDS)].sum(axis=1), 1)
    return classes[:, 1]
