"""The Python entry point."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from suggestmine.errors import SuggestmineError, needs_extra
from suggestmine.labels import KINDS, SCENARIO_LABELS, SENTIMENTS, SUGGESTION_KINDS
from suggestmine.runtime import Model, load_model
from suggestmine.runtime.complete import CompleteModel
from suggestmine.runtime.model import Array, Progress
from suggestmine.runtime.terms import Aspect, Term, Terms

if TYPE_CHECKING:
    from suggestmine.reading.reviews import Reading
    from suggestmine.reading.values import DateOrder
    from suggestmine.report import Report
    from suggestmine.report.scenarios import ScenarioReport


@dataclass(frozen=True, slots=True)
class Prediction:
    text: str
    is_suggestion: bool
    score: float
    """The probability that the text is a request or a tip."""
    kind: str
    sentiment: str
    aspects: list[Aspect]
    scenarios: list[Term]

    def to_dict(self) -> dict[str, Any]:
        """A line of ``suggestmine classify``."""
        plain = {name: getattr(self, name) for name in self.__slots__}
        return plain | Terms(tuple(self.aspects), (), tuple(self.scenarios)).to_dict()


class Miner:
    """Finds requests, problems and tips in text. One instance can serve many threads.

    Reading, themes and reports are imported on first use, which keeps ``predict`` quick to start.
    """

    def __init__(self, model: Model) -> None:
        if model.labels == SCENARIO_LABELS:
            raise SuggestmineError("That model detects Chinese usage scenarios, not suggestions.")
        self._model = CompleteModel(model)

    @classmethod
    def from_pretrained(cls, name: str | Path | None = None, *, device: str = "cpu") -> Self:
        """Load the bundled model, a model folder or a Hub repository."""
        return cls(load_model(name, device))

    def predict(self, sentences: Iterable[str]) -> list[Prediction]:
        texts = _texts(sentences)
        outputs = self._model.run(texts, tag=True)
        assert outputs.sentiments is not None
        assert outputs.terms is not None
        threshold = self._model.threshold
        columns = outputs.scores, outputs.kind_ids(threshold), outputs.sentiments.argmax(axis=1)
        return [
            Prediction(
                text,
                KINDS[kind] in SUGGESTION_KINDS,
                score,
                KINDS[kind],
                SENTIMENTS[sentiment],
                list(terms.aspects),
                list(terms.scenarios),
            )
            for text, terms, score, kind, sentiment in zip(
                texts, outputs.terms, *(c.tolist() for c in columns), strict=True
            )
        ]

    def tag(self, sentences: Iterable[str]) -> list[Terms]:
        """Each sentence's aspects, scenarios and opinions, including those that judge no aspect."""
        return list(self._model.run(_texts(sentences), tag=True).terms or [])

    def suggestion_scores(self, sentences: Iterable[str]) -> Array:
        """The scores that ``predict`` gives, as an array and by the fastest path."""
        return self._model.scorer.scores(_texts(sentences))

    def group(self, sentences: Iterable[str], *, detail: int = 3) -> list[int]:
        """A theme number for each sentence, from 0 for the largest, and -1 for a one-off."""
        from suggestmine.themes.grouping import check_detail, group
        from suggestmine.themes.points import distinct_points

        check_detail(detail)
        texts = _texts(sentences)
        embeddings = self._model.run(texts, embed=True).embeddings
        assert embeddings is not None
        points, places = distinct_points(texts, embeddings, range(len(texts)))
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
            text_columns=_names(text_columns),
            date_column=date_column,
            rating_column=rating_column,
            date_order=date_order,
            by=by,
            question=question,
        )
        reading = read_reviews(source, choices)
        if on_read:
            on_read(reading)
        sentences, mentions = analyse(reading.reviews, self._model, progress, reading.analysed)
        findings = find_themes(reading.reviews, mentions, self._model, saved, detail)
        return Report(reading, sentences, findings, saved, by)

    def scenarios(
        self,
        source: Any,
        *,
        text_columns: str | Sequence[str] = (),
        lexicon: str | Path | None = None,
        claims: Any = None,
        min_count: int = 3,
        min_pmi: float = 0.5,
        on_read: "Callable[[Reading], None] | None" = None,
    ) -> "ScenarioReport":
        """Find which features matter in which situation, in English and Chinese reviews.

        ``source`` and ``claims``, the maker's own descriptions, are anything that ``mine`` takes.
        """
        from suggestmine.reading.columns import Choices
        from suggestmine.reading.reviews import read_reviews
        from suggestmine.report.scenarios import ScenarioReport
        from suggestmine.scenarios.lexicon import Lexicon, read_lexicon

        with needs_extra("scenarios", "Finding usage scenarios"):
            from suggestmine.scenarios.analysis import analyse

        given = Lexicon() if lexicon is None else read_lexicon(Path(lexicon))
        reading = read_reviews(source, Choices(text_columns=_names(text_columns), chinese=True))
        everything = Choices(chinese=True, all_prose=True)
        claimed = None if claims is None else read_reviews(claims, everything).reviews
        if claimed == []:
            raise SuggestmineError("The claims have no English or Chinese text.")
        if on_read:
            on_read(reading)
        analysis = analyse(reading.reviews, self._model, given, claimed, min_count, min_pmi)
        return ScenarioReport(reading, analysis)


def _names(columns: str | Sequence[str]) -> Sequence[str]:
    return [columns] if isinstance(columns, str) else columns


def _texts(sentences: Iterable[str]) -> list[str]:
    if isinstance(sentences, str):
        raise SuggestmineError("Expected a list of sentences, not one str. Wrap it: [sentence].")
    texts = list(sentences)
    for index, text in enumerate(texts):
        if not isinstance(text, str):
            raise SuggestmineError(f"Sentence {index} is {text!r:.40}, not a str.")
    return texts
