"""The Python entry point."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from suggestmine.errors import SuggestmineError
from suggestmine.labels import KINDS, SENTIMENTS, SUGGESTION_KINDS
from suggestmine.runtime import Model, load_model
from suggestmine.runtime.complete import CompleteModel
from suggestmine.runtime.model import Array, Progress

if TYPE_CHECKING:
    from suggestmine.reading.reviews import Reading
    from suggestmine.reading.values import DateOrder
    from suggestmine.report import Report


@dataclass(frozen=True, slots=True)
class Prediction:
    text: str
    is_suggestion: bool
    score: float
    """The probability that the text is a request or a tip."""
    kind: str
    sentiment: str


class Miner:
    """Finds requests, problems and tips in text. One instance can serve many threads.

    Reading, themes and reports are imported on first use, which keeps ``predict`` quick to start.
    """

    def __init__(self, model: Model) -> None:
        self._model = CompleteModel(model)

    @classmethod
    def from_pretrained(cls, name: str | Path | None = None, *, device: str = "cpu") -> Self:
        """Load the bundled model, a model folder or a Hub repository."""
        return cls(load_model(name, device))

    def predict(self, sentences: Iterable[str]) -> list[Prediction]:
        texts = _texts(sentences)
        outputs = self._model.run(texts)
        assert outputs.sentiments is not None
        threshold = self._model.threshold
        columns = outputs.scores, outputs.kind_ids(threshold), outputs.sentiments.argmax(axis=1)
        return [
            Prediction(
                text, KINDS[kind] in SUGGESTION_KINDS, score, KINDS[kind], SENTIMENTS[sentiment]
            )
            for text, score, kind, sentiment in zip(
                texts, *(c.tolist() for c in columns), strict=True
            )
        ]

    def suggestion_scores(self, sentences: Iterable[str]) -> Array:
        """The scores that ``predict`` gives, as an array and by the fastest path."""
        return self._model.own.run(_texts(sentences)).scores

    def group(self, sentences: Iterable[str], *, detail: int = 3) -> list[int]:
        """A theme number for each sentence, from 0 for the largest, and -1 for a one-off."""
        from suggestmine.themes.grouping import check_detail, group
        from suggestmine.themes.points import distinct_points

        check_detail(detail)
        texts = _texts(sentences)
        embeddings = self._model.run(texts, embed=True).embeddings
        assert embeddings is not None
        points, places = distinct_points(texts, embeddings)
        return list(group(points, detail)[places].tolist())

    def mine(
        self,
        source: Any,
        *,
        text_columns: str | Sequence[str] = (),
        date_column: str | None = None,
        rating_column: str | None = None,
        date_order: "DateOrder | None" = None,
        by: str | None = None,
        question: str | None = None,
        themes: str | Path | None = None,
        detail: int = 3,
        on_read: "Callable[[Reading], None] | None" = None,
        progress: Progress | None = None,
    ) -> "Report":
        """Mine a path, a list of ``Path``, a list of str, a DataFrame or a ``datasets.Dataset``.

        The options are those of ``suggestmine mine``. ``on_read`` gets the rows and the columns
        that were taken before the model starts, and ``progress`` gets ``(done, total)`` sentences.
        """
        from suggestmine.reading.columns import Choices
        from suggestmine.reading.reviews import read_reviews
        from suggestmine.report import Report
        from suggestmine.themes.grouping import check_detail
        from suggestmine.themes.mentions import analyse
        from suggestmine.themes.ranking import find_themes
        from suggestmine.themes.saved import ThemeFile, read_theme_file

        check_detail(detail)
        saved = ThemeFile() if themes is None else read_theme_file(Path(themes))
        choices = Choices(
            text_columns=[text_columns] if isinstance(text_columns, str) else text_columns,
            date_column=date_column,
            rating_column=rating_column,
            date_order=date_order,
            by=by,
            question=question,
        )
        reading = read_reviews(source, choices)
        if on_read:
            on_read(reading)
        sentences, mentions = analyse(reading.reviews, self._model, progress)
        findings = find_themes(reading.reviews, mentions, self._model, saved, detail)
        return Report(reading, sentences, findings, saved, by)


def _texts(sentences: Iterable[str]) -> list[str]:
    if isinstance(sentences, str):
        raise SuggestmineError("Expected a list of sentences, not one str. Wrap it: [sentence].")
    texts = list(sentences)
    for index, text in enumerate(texts):
        if not isinstance(text, str):
            raise SuggestmineError(f"Sentence {index} is {text!r:.40}, not a str.")
    return texts
