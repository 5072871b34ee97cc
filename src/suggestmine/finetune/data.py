"""Read the built datasets by the names that recipes and results use."""

import re
import zlib
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from suggestmine.errors import SuggestmineError
from suggestmine.finetune.own_files import Holds, read_own_file
from suggestmine.finetune.recipe import Recipe
from suggestmine.labels import letters, text_key
from suggestmine.reading.content import file_hash

_SPLIT = re.compile(r"(?P<dataset>[a-z0-9]+)(?:_(?P<config>\w+))?/(?P<split>\w+)")
_PART = re.compile(r"\[(?:(?P<low>\d+)%)?:(?:(?P<high>\d+)%)?\]$")


@dataclass(frozen=True)
class Datasets:
    """A folder of built datasets. ``task9_a/test`` is dataset ``task9``, config ``a``.

    ``[:75%]`` and ``[75%:]`` divide a split by a hash of the text, so copies stay together.
    The path of a user's own file can stand for a split.
    """

    folder: Path
    holds: Holds = "suggestion"
    """What to read from a user's own file."""

    def read(self, name: str) -> pd.DataFrame:
        path = self._path(name)
        own = Path(_whole(name)).is_file()
        table = read_own_file(path, self.holds) if own else pd.read_parquet(path)
        if parts := _PART.search(name):
            share = table["text"].map(lambda text: zlib.crc32(text_key(text).encode()) % 100)
            table = table[share.between(int(parts["low"] or 0), int(parts["high"] or 100), "left")]
        return table.reset_index(drop=True)

    def pooled(self, names: tuple[str, ...], recipe: Recipe) -> pd.DataFrame:
        """Join splits for training, less any sentence that the recipe is scored on.

        One official train split on its own stays whole, as the published figures use it.
        """
        if names == recipe.train and len(set(map(_whole, names))) == 1:
            return self._joined(names)
        return self.unscored(names, recipe)

    def unscored(self, names: tuple[str, ...], recipe: Recipe) -> pd.DataFrame:
        table = self._joined(names)
        scored = self._joined((*recipe.validation, *recipe.test))["text"].map(letters)
        return table[~table["text"].map(letters).isin(set(scored))].reset_index(drop=True)

    def _joined(self, names: tuple[str, ...]) -> pd.DataFrame:
        tables = [self.read(name).assign(split=name) for name in names]
        return pd.concat(tables or [pd.DataFrame({"text": [], "split": []})], ignore_index=True)

    def hashes(self, recipe: Recipe) -> dict[str, str]:
        names = (*recipe.train, *recipe.unlabelled, *recipe.validation, *recipe.test)
        names += (*recipe.masked_text, *filter(None, [recipe.prior_from]))
        return {name: file_hash(self._path(name)) for name in dict.fromkeys(map(_whole, names))}

    def _path(self, name: str) -> Path:
        if Path(_whole(name)).is_file():
            return Path(_whole(name))
        if not (parts := _SPLIT.fullmatch(_whole(name))):
            raise SuggestmineError(
                f"{name!r} is not a file, or a split such as task9_a/train[:90%]."
            )
        dataset, config, split = parts.groups()
        for path in (self.folder / dataset / (config or "default")).glob(f"{split}-*.parquet"):
            return path
        raise SuggestmineError(
            f"{name} is not in {self.folder}. Build it: python -m datasets_scripts.{dataset}"
        )


def _whole(name: str) -> str:
    return _PART.sub("", name)
