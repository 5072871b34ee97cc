"""A file's bytes, unpacked and within the size limit, and those bytes as text."""

import gzip
import io
import zlib
from pathlib import Path

import chardet

from suggestmine.errors import SuggestmineError

MAX_BYTES = 1_000_000_000
FORMATS = "Save it as CSV, TSV, XLSX, JSON, JSON Lines or text."


def read_bytes(path: Path) -> bytes:
    try:
        check_size(path.stat().st_size, str(path))
        content = path.read_bytes()
        if content.startswith(b"\x1f\x8b"):
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_BYTES + 1)
    except FileNotFoundError as error:
        raise SuggestmineError(f"There is no file {path}.") from error
    except (OSError, EOFError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or error
        raise SuggestmineError(f"Cannot read {path}: {reason}.") from error
    check_size(len(content), str(path))
    return content


def decode(content: bytes, name: str) -> str:
    encoding = chardet.detect(content, max_bytes=len(content) + 1, prefer_superset=True)["encoding"]
    if encoding is None:
        raise SuggestmineError(f"{name} is not text. {FORMATS}")
    return content.decode(encoding, errors="replace").removeprefix("\ufeff")


def check_size(size: int, name: str) -> None:
    if size > MAX_BYTES:
        raise SuggestmineError(f"{name} holds over {MAX_BYTES // 10**6:,} MB. Split it.")
