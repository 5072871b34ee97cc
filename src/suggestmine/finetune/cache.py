"""Keep costly arrays between runs, keyed by everything that they were computed from."""

import hashlib
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from safetensors.numpy import load_file, save_file

from suggestmine.runtime.model import Array


def digest(key: Any) -> str:
    return hashlib.sha256(json.dumps(key).encode()).hexdigest()


def cached(folder: Path, key: Any, compute: Callable[[], dict[str, Array]]) -> dict[str, Array]:
    path = folder / f"{digest(key)}.safetensors"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        save_file(compute(), path.with_suffix(".part"))
        path.with_suffix(".part").replace(path)
    return load_file(path)
