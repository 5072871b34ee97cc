"""The unlabelled review files as one table of cells, and their sentences."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from datasets_scripts.sources import PINS, Sources
from suggestmine.reading.language import is_english
from suggestmine.reading.sentences import sentence_spans


class Layout(NamedTuple):
    domain: str
    text_columns: tuple[str, ...]
    product_column: str | None = None


# Keyed by folder. Column "0" is the first column of a file that has no header.
LAYOUTS = {
    "apps_banks": Layout("apps", ("Comment",), "App"),
    "apps_xlsx": Layout("apps", ("Content",)),
    "delivery": Layout("delivery", ("Review",)),
    "hotels_boston": Layout(
        "hotels", ("review_text_positive", "review_text_negative"), "hotel_name"
    ),
    "hotels_macau": Layout("hotels", ("0",)),
    "speakers": Layout("products", ("verified_reviews",)),
    "washers": Layout("products", ("Bodys",)),
    "yelp": Layout("restaurants", ("0",)),
    "yelp_tritraining": Layout("restaurants", ("0",)),
}
# No model trains on these products, with or without labels.
HELD_OUT = re.compile(r"revolut|bunq|spotify|WAJ2416WIN|Grand_Hyatt|Wynn_Palace|Hilton|citizenM")


@dataclass(frozen=True)
class Cell:
    file: str
    row: int
    column: str
    domain: str
    product: str
    text: str

    @property
    def held_out(self) -> bool:
        return bool(HELD_OUT.search(self.product))


def cells(sources: Sources) -> Iterator[Cell]:
    """Yield every review text. ``row`` counts records from 0, after the header."""
    for name in sorted(pin for pin in PINS if pin.startswith("unlabelled/")):
        _, folder, file_name = name.split("/")
        layout = LAYOUTS[folder]
        table = _table(name, sources.read(name), has_header=layout.text_columns != ("0",))
        for row, record in enumerate(table.to_dict("records")):
            product = record[layout.product_column] if layout.product_column else file_name
            for column in layout.text_columns:
                if record[column].strip():
                    yield Cell(name, row, column, layout.domain, product, record[column])


def sentences(sources: Sources) -> pd.DataFrame:
    """One row for each sentence of each English review, with its place in the source."""
    return pd.DataFrame(
        {**vars(cell), "held_out": cell.held_out, "start": start, "end": end}
        | {"text": cell.text[start:end]}
        for cell in cells(sources)
        if cell.domain == "restaurants" or is_english(cell.text)
        for start, end in sentence_spans(cell.text)
    )


def _table(name: str, content: bytes, has_header: bool) -> pd.DataFrame:
    if "/yelp" in name:
        return pd.DataFrame({"0": content.decode().split("\n")})
    if name.endswith(".xlsx"):
        return pd.read_excel(io.BytesIO(content), engine="calamine", dtype=str, na_filter=False)
    table = pd.read_csv(
        io.BytesIO(content),
        sep="\t" if name.endswith(".tsv") else ",",
        header=0 if has_header else None,
        dtype=str,
        na_filter=False,
        encoding_errors="replace",
    )
    return table.rename(columns=str)
