"""The models that the comparison tab may load. The operator names their source, never a visitor."""

import json
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from suggestmine.errors import SuggestmineError
from suggestmine.runtime import BUNDLED, Model, load_model
from suggestmine.runtime.loading import REPOSITORY_PREFIX, SCORES_FILE, locate

RECIPES = {"BERT": "paper-bert", "RNN": "rnn-small", "LSTM": "lstm-small", "GRU": "gru-small"}


@dataclass(frozen=True)
class Entry:
    model: Model
    scores: dict[str, Any]


class Shelf:
    """``source`` is a folder of runs or of staged repositories, or a Hub namespace."""

    def __init__(self, source: str | None) -> None:
        self._source = source
        self._loaded: dict[str, Entry] = {}
        self._lock = threading.Lock()

    def load(self) -> tuple[dict[str, Entry], dict[str, str]]:
        """The models that are there, loading any new one, and why each of the others is not."""
        missing = {}
        with self._lock:
            for name in ("Default", *RECIPES):
                try:
                    if name not in self._loaded:
                        self._loaded[name] = _entry(self._folder(name))
                except SuggestmineError as error:
                    missing[name] = str(error)
            return dict(self._loaded), missing

    def _folder(self, name: str) -> Path:
        if name not in RECIPES:
            return BUNDLED
        recipe, source = RECIPES[name], self._source or ""
        if source and "/" not in source and not Path(source).is_dir():
            return locate(f"{source}/{REPOSITORY_PREFIX}{recipe}")
        for pattern in (f"{recipe}/seed-*", f"{REPOSITORY_PREFIX}{recipe}") if source else ():
            for config in sorted(Path(source).glob(f"{pattern}/config.json")):
                return config.parent
        raise SuggestmineError("It has not been trained here.")


def _entry(folder: Path) -> Entry:
    model = load_model(folder)
    model.run(["The first call sets the model up, and should not be the one that is timed."])
    path = folder / SCORES_FILE
    return Entry(model, json.loads(path.read_text(encoding="utf-8")) if path.exists() else {})
