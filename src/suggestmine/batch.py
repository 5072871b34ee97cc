"""Run the model in other processes or on other machines: ``datasets.map`` and Spark."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from suggestmine.errors import SuggestmineError, needs_extra
from suggestmine.reading.language import is_english
from suggestmine.reading.questions import asks_for_changes
from suggestmine.reading.reviews import MAX_CELL_CHARACTERS, Passage, Review
from suggestmine.reading.table import ANALYSIS_COLUMN, as_text
from suggestmine.runtime import load_model
from suggestmine.runtime.complete import CompleteModel
from suggestmine.themes.mentions import analyse
from suggestmine.themes.records import records_of

with needs_extra("spark", "The batch function"):
    import pyarrow as pa

_SPAN = [("term", pa.string()), ("start", pa.int32()), ("end", pa.int32())]
_TERMS = pa.list_(pa.struct(_SPAN))
_SENTENCE = [
    ("text", pa.string()),
    *_SPAN[1:],
    ("kind", pa.string()),
    ("score", pa.float64()),
    ("sentiment", pa.string()),
    ("aspects", pa.list_(pa.struct([*_SPAN, ("sentiment", pa.string()), ("opinions", _TERMS)]))),
    ("scenarios", _TERMS),
    ("asked_for_changes", pa.bool_()),
    ("focus", pa.string()),
    ("embedding", pa.binary()),
]
FIELD = pa.field(ANALYSIS_COLUMN, pa.list_(pa.struct(_SENTENCE)))


@dataclass(frozen=True)
class Annotator:
    """Adds a column with each review's analysed sentences. Only these settings are pickled."""

    text_column: str = "text"
    model: str | None = None
    question: str | None = None

    def __call__(self, batch: Any) -> Any:
        """Take a batch of ``datasets.map(batched=True)``, or the batches of ``mapInArrow``."""
        if isinstance(batch, Mapping):
            # From lists, `datasets` would guess the column's type anew for each batch.
            return self._extended(getattr(batch, "pa_table", None) or pa.table(dict(batch)))
        return map(self._extended, batch)

    def spark_schema(self, schema: Any) -> Any:
        """The schema that ``mapInArrow`` needs, from that of its input."""
        from pyspark.sql.pandas.types import from_arrow_type
        from pyspark.sql.types import StructField, StructType

        return StructType([*schema, StructField(FIELD.name, from_arrow_type(FIELD.type))])

    def _extended(self, table: Any) -> Any:
        if self.text_column not in table.schema.names:
            raise SuggestmineError(
                f"There is no column {self.text_column!r}. Pass one of these as text_column: "
                f"{', '.join(table.schema.names)}."
            )
        return table.append_column(FIELD, self._annotate(table[self.text_column].to_pylist()))

    def _annotate(self, cells: list[Any]) -> Any:
        asks = asks_for_changes(self.question or self.text_column)
        reviews = [
            Review("", row, "", (Passage(self.text_column, text, asks),), None, None, None)
            for row, text in enumerate(map(as_text, cells))
            if len(text) <= MAX_CELL_CHARACTERS and is_english(text)
        ]
        sentences, mentions = analyse(reviews, _loaded(self.model))
        rows: dict[int, list[dict[str, Any]]] = {review.row: [] for review in reviews}
        for sentence, record in zip(sentences, records_of(sentences, mentions), strict=True):
            rows[sentence.review.row].append(record)
        return pa.array(map(rows.get, range(len(cells))), FIELD.type)


@cache
def _loaded(name: str | None) -> CompleteModel:
    return CompleteModel(load_model(name))
