"""A file's bytes, unpacked and within the size limit, and those bytes as text."""

import gzip
import hashlib
import io
import zipfile
import zlib
from pathlib import Path

import chardet

from suggestmine.errors import SuggestmineError

MAX_BYTES = 1_000_000_000
# Exports shrink about tenfold. An archive that shrank far more is not unpacked to find out why.
_MOST_COMPRESSION, _ALWAYS_UNPACKED = 100, 50_000_000
FORMATS = "Save it as CSV, TSV, XLSX, JSON, JSON Lines or text."
# What spreadsheets save as. Among all encodings, a short Windows file can pass for a rare Mac one.
_ENCODINGS = (
    "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252 cp1251 mac-roman gb18030 big5 cp932 cp949"
).split()


def read_bytes(path: Path, limit: int = MAX_BYTES) -> bytes:
    """The file's content. ``limit`` also holds for what a gzip file or a workbook unpacks to."""
    try:
        check_size(path, path.stat().st_size, limit)
        content = path.read_bytes()
        limit = min(limit, max(_ALWAYS_UNPACKED, _MOST_COMPRESSION * len(content)))
        if content.startswith(b"\x1f\x8b"):
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(limit + 1)
        check_size(path, len(content), limit)
        if content.startswith(b"PK\x03\x04"):
            parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
            check_size(path, sum(part.file_size for part in parts), limit)
    except FileNotFoundError as error:
        raise SuggestmineError(f"There is no file {path}.") from error
    except (OSError, EOFError, zlib.error, zipfile.BadZipFile) as error:
        reason = getattr(error, "strerror", None) or error
        raise SuggestmineError(f"Cannot read {path}: {reason}.") from error
    return content


def check_size(path: Path, size: int, limit: int = MAX_BYTES) -> None:
    if size > limit:
        raise SuggestmineError(f"{path.name} holds over {limit // 10**6:,} MB. Split it.")


def decode(content: bytes, name: str) -> str:
    encoding = chardet.detect(
        content, max_bytes=len(content) + 1, prefer_superset=True, include_encodings=_ENCODINGS
    )["encoding"]
    if encoding is None:
        raise SuggestmineError(f"{name} is not text. {FORMATS}")
    return content.decode(encoding, errors="replace").removeprefix("\ufeff")


def file_hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
