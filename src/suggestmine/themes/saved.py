"""``themes.yaml``: the themes of earlier runs, and the user's edits to them."""

import hashlib
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from suggestmine.errors import SuggestmineError
from suggestmine.labels import THEME_KINDS
from suggestmine.reading import editable

FORMAT_VERSION = 1
STATUSES = ("open", "shipped", "hidden")
_KEYS = ("id", "name", "kind", "status", "merge_into", "examples", "note")
_HELP = f"""\
# Edit this file and pass it back with --themes. Ids and edits then carry over.
#   rename   change name
#   ship     status: shipped
#   hide     status: hidden
#   merge    merge_into: <id of the other theme>
#   add      a new entry with a name, a kind (request, problem or tip) and a few examples
format_version: {FORMAT_VERSION}
"""


@dataclass(frozen=True)
class Definition:
    """A theme is defined by example sentences, not vectors, so it outlives a change of model."""

    id: str
    name: str
    kind: str
    examples: tuple[str, ...]
    status: str = "open"
    merge_into: str = ""


@dataclass(frozen=True)
class ThemeFile:
    definitions: dict[str, Definition] = field(default_factory=dict)
    text: str | None = None

    def target(self, definition: Definition) -> Definition:
        """The theme that this one counts towards, after any merges."""
        seen = set()
        while definition.merge_into:
            if definition.id in seen:
                raise SuggestmineError(f"theme {definition.id} is merged into itself.")
            seen.add(definition.id)
            if definition.merge_into not in self.definitions:
                raise SuggestmineError(f"merge_into names an unknown id, {definition.merge_into}.")
            definition = self.definitions[definition.merge_into]
        return definition

    def extended(self, new: list[Definition]) -> str:
        """The file's next text. New themes are appended, which keeps the user's comments."""
        entries = [
            {
                "id": d.id,
                "name": d.name,
                "kind": d.kind,
                "status": d.status,
                "examples": [*d.examples],
            }
            for d in new
        ]
        if self.text is None:
            return editable.stamped(_HELP + "themes:\n" + editable.dump(entries))
        if not new:
            return self.text
        document = editable.load(self.text)
        document["themes"] = [*(document.get("themes") or []), *entries]
        dash = re.search(r"^( *)- ", self.text, re.MULTILINE)
        lines = editable.dump(entries).split("\n")[:-1]
        text = (
            self.text.rstrip()
            + "\n"
            + "".join(f"{dash[1] if dash else ''}{line}\n" for line in lines)
        )
        # Where appending is not valid, the text is made afresh, and saved beside the user's file.
        return text if _parses_as(text, document) else editable.dump(document)


def id_prefix(kind: str) -> str:
    return f"{kind[0]}-"


def new_id(kind: str, seed: str) -> str:
    return id_prefix(kind) + hashlib.sha256(seed.encode()).hexdigest()[:8]


def read_theme_file(path: Path) -> ThemeFile:
    text = editable.read_text(path)
    with editable.naming_faults(path):
        saved = ThemeFile(_definitions(editable.load(text)), text)
        for definition in saved.definitions.values():
            saved.target(definition)
    return saved


def _definitions(document: Any) -> dict[str, Definition]:
    if not isinstance(document, dict) or not isinstance(document.get("themes", 1) or [], list):
        raise SuggestmineError("expected format_version and a list called themes.")
    editable.check_version(document.get("format_version", "missing"), FORMAT_VERSION)
    definitions: dict[str, Definition] = {}
    for number, entry in enumerate(document.get("themes") or [], 1):
        definition = _definition(entry, f"theme {number}")
        if definitions.setdefault(definition.id, definition) is not definition:
            raise SuggestmineError(f"theme {number} repeats the id {definition.id}.")
    return definitions


def _definition(entry: Any, where: str) -> Definition:
    if not isinstance(entry, dict) or not entry.get("name"):
        raise SuggestmineError(f"{where} needs a name.")
    where += f" ({entry['name']})"
    if unknown := [key for key in entry if key not in _KEYS]:
        raise SuggestmineError(f"{where} has the key {unknown[0]}. Use {', '.join(_KEYS)}.")
    given = entry.get("examples") or []
    examples = [given] if isinstance(given, str) else list(given)
    scalars = [value for key, value in entry.items() if key != "examples"]
    if not examples or not all(isinstance(value, str) for value in (*examples, *scalars)):
        raise SuggestmineError(
            f"{where} needs a list of example sentences, and plain text for every other key. "
            "Put quotation marks around text that contains a colon."
        )
    kind, status = (entry.get("kind") or "request").lower(), (entry.get("status") or "open").lower()
    for key, value, allowed in (("kind", kind, THEME_KINDS), ("status", status, STATUSES)):
        if value not in allowed:
            raise SuggestmineError(f"{where}: {key} must be one of {', '.join(allowed)}.")
    key = entry.get("id") or new_id(kind, examples[0])
    return Definition(
        key, entry["name"], kind, tuple(examples), status, entry.get("merge_into", "")
    )


def _parses_as(text: str, document: Any) -> bool:
    try:
        return bool(editable.load(text) == document)
    except (yaml.YAMLError, SuggestmineError):
        return False
