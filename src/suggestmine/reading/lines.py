"""Lines of a file or of standard input, for ``classify``."""

import io
import sys
from collections.abc import Iterator
from pathlib import Path

from suggestmine.errors import SuggestmineError
from suggestmine.reading.content import decode, read_bytes

_BATCH = 100_000


def line_batches(file: str) -> Iterator[list[str]]:
    """Every line, blank ones too, so that the output lines up with the input."""
    if file == "-" and sys.stdin.isatty():
        yield from ([line.rstrip("\n")] for line in sys.stdin)
        return
    content = sys.stdin.buffer.read() if file == "-" else read_bytes(Path(file))
    text = decode(content, "Standard input" if file == "-" else file)
    if file != "-" and not text.strip():
        raise SuggestmineError(f"{file} is empty.")
    # str.splitlines would also break at form feeds and Unicode separators.
    lines = [line.rstrip("\n") for line in io.StringIO(text, newline=None)]
    for at in range(0, len(lines), _BATCH):
        yield lines[at : at + _BATCH]
