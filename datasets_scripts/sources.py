"""Third-party files, pinned by commit and SHA-256 in ``sources.json``."""

import argparse
import hashlib
import json
import os
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote
from urllib.request import urlopen

from suggestmine.errors import SuggestmineError

PINS = {
    pin["file"]: pin
    for pin in json.loads(Path(__file__).with_name("sources.json").read_text(encoding="utf-8"))
}


@dataclass(frozen=True)
class Sources:
    """Reads pinned files from a local folder if there is one, and otherwise from GitHub."""

    folder: Path | None = None
    host: str = "https://raw.githubusercontent.com"

    def read(self, name: str) -> bytes:
        pin = PINS[name]
        url = f"{self.host}/{pin['repo']}/{pin['commit']}/{quote(pin['path'])}"
        origin = self.folder / name if self.folder else url
        try:
            if isinstance(origin, Path):
                content = origin.read_bytes()
            else:
                with urlopen(origin, timeout=60) as response:
                    content = response.read()
        except OSError as error:
            raise SuggestmineError(
                f"Cannot read {origin} ({error}). Name a folder that holds {name} with --data."
            ) from error
        found = hashlib.sha256(content).hexdigest()
        if found != pin["sha256"]:
            raise SuggestmineError(
                f"Wrong checksum for {origin}: expected SHA-256 {pin['sha256']}, found {found}. "
                f"The pinned file is at {url}."
            )
        return content


def add_data_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data",
        type=Path,
        default=os.environ.get("SUGGESTMINE_DATA") or None,
        help="folder with the source files (default: $SUGGESTMINE_DATA, otherwise download them)",
    )
