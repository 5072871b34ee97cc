"""YAML files that suggestmine writes, and that users edit and pass back."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml

from suggestmine.errors import SuggestmineError
from suggestmine.reading.content import decode, read_bytes

# The base loader keeps every value as text, so a theme can be called "No" or "2.10".
_BASE_LOADER: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_DUMPER = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
_STAMP = "# written by suggestmine, checksum "


class _Loader(_BASE_LOADER):
    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        """YAML would let the later of two equal keys win, and so drop an edit."""
        mapping = super().construct_mapping(node, deep)
        if len(mapping) < len(node.value):
            raise SuggestmineError(f"the entry at line {node.start_mark.line + 1} repeats a key.")
        return mapping


def read_text(path: Path) -> str:
    return decode(read_bytes(path), str(path)).replace("\r\n", "\n")


def load(text: str) -> Any:
    return yaml.load(text, _Loader)


def dump(value: Any, *, short_lists: bool = False) -> str:
    if not value:
        return ""
    style = None if short_lists else False
    options: dict[str, Any] = {"sort_keys": False, "allow_unicode": True, "width": 10**6}
    return str(yaml.dump(value, Dumper=_DUMPER, default_flow_style=style, **options))


@contextmanager
def naming_faults(path: Path) -> Iterator[None]:
    try:
        yield
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise SuggestmineError(
            f"{path}{f', line {mark.line + 1}' if mark else ''}: not valid YAML. Check the "
            "indentation, and put quotation marks around text that contains a colon."
        ) from error
    except SuggestmineError as error:
        raise SuggestmineError(f"{path}: {error}") from error


def check_version(found: Any, version: int) -> None:
    if found != str(version):
        raise SuggestmineError(
            f"format_version is {found}, and this release reads version {version}."
        )


def stamped(body: str) -> str:
    return f"{_STAMP}{hashlib.sha256(body.encode()).hexdigest()[:16]}\n{body}"


def is_edited(path: Path) -> bool:
    """Whether the file holds anything beyond what one first run wrote."""
    if not path.is_file():
        return False
    text = path.read_text(encoding="utf-8", errors="replace")
    return text != stamped(text.partition("\n")[2])
