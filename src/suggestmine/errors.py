"""The error that users are meant to see."""

from collections.abc import Iterator
from contextlib import contextmanager


class SuggestmineError(Exception):
    """Bad input or set-up. The message is one line: what was wrong, where, and what to do."""


@contextmanager
def needs_extra(extra: str, feature: str) -> Iterator[None]:
    """Turn a missing optional dependency into its install command."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise SuggestmineError(
            f"{feature} needs {error.name}. In the suggestmine checkout, run: "
            f'pip install ".[{extra}]"'
        ) from error
