"""The error that users are meant to see."""


class SuggestmineError(Exception):
    """Bad input or set-up. The message is one line: what was wrong, where, and what to do."""
