"""Read the built datasets by the names that recipes and results use."""

import re
import zlib
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from suggestmine.errors import SuggestmineError
from suggestmine.finetune.recipe import Recipe
from suggestmine.labels import text_key
from suggestmine.reading.content import file_hash

_NAME = re.compile(
    r"(?P<dataset>[a-z0-9]+)(?:_(?P<config>\w+))?/(?P<split>\w+)"
    r"(?:\[(?:(?P<low>\d+)%)?:(?:(?P<high>\d+)%)?\])?"
)


@dataclass(frozen=True)
class Datasets:
    """A folder of built datasets. ``task9_a/test`` is dataset ``task9``, config ``a``.

    ``[:75%]`` and ``[75%:]`` divide a split by a hash of the text, so copies stay together.
    """

    folder: Path

    def read(self, name: str) -> pd.DataFrame:
        parts = _parse(name)
        table = pd.read_parquet(self._path(name))
        if parts["low"] or parts["high"]:
            share = table["text"].map(lambda text: zlib.crc32(text_key(text).encode()) % 100)
            table = table[share.between(int(parts["low"] or 0), int(parts["high"] or 100), "left")]
        return table.reset_index(drop=True)

    def pooled(self, names: tuple[str, ...], recipe: Recipe) -> pd.DataFrame:
        """Join splits for training, less any sentence that the recipe is scored on.

        One official train split on its own stays whole, as the published figures use it.
        """
        if not names:
            return pd.DataFrame({"text": [], "split": []})
        table = pd.concat([self.read(name).assign(split=name) for name in names], ignore_index=True)
        if names == recipe.train and len({name.partition("[")[0] for name in names}) == 1:
            return table
        scored = {
            text_key(text)
            for name in (*recipe.validation, *recipe.test)
            for text in self.read(name)["text"]
        }
        return table[~table["text"].map(text_key).isin(scored)].reset_index(drop=True)

    def hashes(self, recipe: Recipe) -> dict[str, str]:
        names = (*recipe.train, *recipe.unlabelled, *recipe.validation, *recipe.test)
        return {
            name: file_hash(self._path(name))
            for name in dict.fromkeys(name.partition("[")[0] for name in names)
        }

    def _path(self, name: str) -> Path:
        dataset, config, split = _parse(name).group("dataset", "config", "split")
        for path in (self.folder / dataset / (config or "default")).glob(f"{split}-*.parquet"):
            return path
        raise SuggestmineError(
            f"{name} is not in {self.folder}. Build it: python -m datasets_scripts.{dataset}"
        )


def _parse(name: str) -> re.Match[str]:
    if not (parts := _NAME.fullmatch(name)):
        raise SuggestmineError(f"{name!r} is not a split name such as task9_a/train[:90%].")
    return parts
