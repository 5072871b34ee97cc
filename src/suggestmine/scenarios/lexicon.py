"""``lexicon.yaml``: the words for scenarios and for features."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from suggestmine.errors import SuggestmineError
from suggestmine.reading import editable

FORMAT_VERSION = 1
SIDES = ("scenarios", "features")
_LISTS = ("dictionary", "stop_words")
_HELP = """\
# Edit this file and pass it back with --lexicon.
#   scenarios, features   name: [other words for it]. Remove a whole section to have it proposed again.
#   dictionary            Chinese words that must not be split
#   stop_words            words that must not be proposed
"""
Entries = dict[str, list[str]]


@dataclass(frozen=True)
class Lexicon:
    """A side that is ``None`` is still to be proposed."""

    scenarios: Entries | None = None
    features: Entries | None = None
    dictionary: list[str] = field(default_factory=list)
    stop_words: list[str] = field(default_factory=list)
    text: str | None = field(default=None, compare=False)
    """The file that it was read from, with the user's comments."""
    edited: bool = False
    """Whether any of it came from the user, in which case no later run may replace its file."""

    def words(self) -> list[str]:
        entries = [each for side in SIDES for each in (getattr(self, side) or {}).items()]
        return [*self.dictionary, *(word for name, others in entries for word in (name, *others))]

    def to_yaml(self) -> str:
        if self.text is not None:
            return self.text
        content = {key: getattr(self, key) for key in (*SIDES, *_LISTS)}
        body = editable.dump({"format_version": FORMAT_VERSION} | content, short_lists=True)
        return _HELP + body if self.edited else editable.stamped(_HELP + body)

    def is_in(self, path: Path) -> bool:
        return path.is_file() and editable.read_text(path) == self.to_yaml()


def read_lexicon(path: Path) -> Lexicon:
    text = editable.read_text(path)
    with editable.naming_faults(path):
        document = editable.load(text)
        keys = (*SIDES, *_LISTS)
        if not isinstance(document, dict):
            raise SuggestmineError(f"expected some of {', '.join(keys)}.")
        document = {key.lower(): value for key, value in document.items()}
        editable.check_version(document.pop("format_version", str(FORMAT_VERSION)), FORMAT_VERSION)
        if unknown := [key for key in document if key not in keys]:
            raise SuggestmineError(f"it has the key {unknown[0]}. Use {', '.join(keys)}.")
        sides = {side: _entries(document[side], side) for side in SIDES if side in document}
        _check_unambiguous(sides)
        dictionary, stop_words = (_words(document.get(key), key) for key in _LISTS)
    return Lexicon(
        sides.get("scenarios"), sides.get("features"), dictionary, stop_words, text, True
    )


def _entries(section: Any, side: str) -> Entries:
    """A section is a mapping, or a list of words and mappings."""
    entries: Entries = {}
    for item in section if isinstance(section, list) else [section]:
        named = item if isinstance(item, dict) else dict.fromkeys(_words(item, side))
        for name, others in named.items():
            entries.setdefault(name, []).extend(_words(others, f"{side}: {name}"))
    return entries


def _words(value: Any, where: str) -> list[str]:
    items = value if isinstance(value, list) else [value or ""]
    if not all(isinstance(item, str) for item in items):
        raise SuggestmineError(f"{where} must be a list of words.")
    # YAML splits a list only at ASCII commas in brackets, and people type the other kinds too.
    words = (word.strip() for item in items for word in re.split("[,，、]", item))
    return list(filter(None, words))


def _check_unambiguous(sides: dict[str, Entries]) -> None:
    owners: dict[str, str] = {}
    for side, entries in sides.items():
        for name, others in entries.items():
            for word in (name, *others):
                if (
                    owner := owners.setdefault(word.lower(), f"{side}: {name}")
                ) != f"{side}: {name}":
                    raise SuggestmineError(
                        f"{word} is under both {owner} and {side}: {name}. Keep one."
                    )
