"""Replace a report's files only once all the new ones are whole."""

import os
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from suggestmine.errors import SuggestmineError


def save_together(folder: Path, writers: Mapping[str, Callable[[Path], object]]) -> None:
    with _staging(folder) as staging:
        for name, write in writers.items():
            if (folder / name).is_dir():
                raise SuggestmineError(f"Cannot write {folder / name}: it is a folder.")
            write(staging / name)
            with (staging / name).open("rb+") as file:
                os.fsync(file.fileno())
        # A spreadsheet that is open in Excel cannot be replaced, so those go first.
        for name in sorted(writers, key=lambda name: not name.endswith((".xlsx", ".csv"))):
            (staging / name).replace(folder / name)


def check_writable(folder: Path) -> None:
    """Fail before the work, not after it. This leaves nothing behind."""
    existing = next(path for path in (folder, *folder.resolve().parents) if path.exists())
    if not existing.is_dir() or not os.access(existing, os.W_OK):
        raise SuggestmineError(f"Cannot write to {folder}: {existing} is not a writable folder.")


@contextmanager
def _staging(folder: Path) -> Iterator[Path]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".suggestmine-", dir=folder) as staging:
            yield Path(staging)
    except OSError as error:
        raise SuggestmineError(f"Cannot write to {folder}: {error.strerror or error}.") from error
