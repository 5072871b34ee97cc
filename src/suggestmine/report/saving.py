"""Replace a folder's files all together, and know which of them the user has changed since."""

import json
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from suggestmine.errors import SuggestmineError
from suggestmine.reading.content import file_hash

_CHECKSUMS = ".checksums.json"


def save_together(folder: Path, writers: Mapping[str, Callable[[Path], object]]) -> None:
    """Write every file aside first. If any step fails, the earlier files stay or are put back."""
    with _staging(folder) as staging:
        checksums = _recorded(folder)
        for name, write in writers.items():
            write(staging / name)
            with (staging / name).open("rb+") as file:
                os.fsync(file.fileno())
            checksums[name] = file_hash(staging / name)
        (staging / _CHECKSUMS).write_text(json.dumps(checksums), encoding="utf-8")
        names = [*writers, _CHECKSUMS]
        earlier = {
            n: shutil.copy2(folder / n, staging / f"{n}.old")
            for n in names
            if (folder / n).exists()
        }
        try:
            for name in names:
                (staging / name).replace(folder / name)
        except BaseException:
            # Windows refuses to replace a spreadsheet that is open in Excel.
            for name, copy in earlier.items():
                if not (staging / name).exists():
                    Path(copy).replace(folder / name)
            raise


def write_text(text: str, path: Path) -> None:
    path.write_text(text, encoding="utf-8", errors="replace", newline="\n")


def write_json(content: Callable[[], Mapping[str, object]], path: Path) -> None:
    """A value that is an iterator becomes a list, with one item in memory at a time."""
    dump = partial(json.dumps, ensure_ascii=False)
    with path.open("w", encoding="utf-8", errors="replace", newline="\n") as file:
        for number, (key, value) in enumerate(content().items()):
            file.write(f"{', ' if number else '{'}{dump(key)}: ")
            if isinstance(value, Iterator):
                file.write("[")
                file.writelines(", " * bool(at) + dump(item) for at, item in enumerate(value))
                file.write("]")
            else:
                file.write(dump(value))
        file.write("}\n")


def is_as_written(path: Path) -> bool:
    return path.is_file() and _recorded(path.parent).get(path.name) == file_hash(path)


def free_name(path: Path, replaceable: Callable[[Path], bool]) -> str:
    """``path``'s name, or the first numbered one, that holds nothing worth keeping."""
    candidate, number = path, 0
    while candidate.exists() and not replaceable(candidate):
        number += 1
        candidate = path.with_stem(f"{path.stem}-{number}")
    return candidate.name


def check_writable(folder: Path) -> None:
    """Fail before the work, not after it. This leaves nothing behind."""
    existing = next(path for path in (folder, *folder.resolve().parents) if path.exists())
    if not existing.is_dir() or not os.access(existing, os.W_OK):
        raise SuggestmineError(f"Cannot write to {folder}: {existing} is not a writable folder.")


def _recorded(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads((folder / _CHECKSUMS).read_text(encoding="utf-8")))
    except (OSError, ValueError):
        return {}


@contextmanager
def _staging(folder: Path) -> Iterator[Path]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".suggestmine-", dir=folder) as staging:
            yield Path(staging)
    except OSError as error:
        raise SuggestmineError(f"Cannot write to {folder}: {error.strerror or error}.") from error
