"""What people ask for, what goes wrong and what they advise each other."""

from typing import TYPE_CHECKING, Any

from suggestmine.errors import SuggestmineError

if TYPE_CHECKING:
    from suggestmine.miner import Miner, Prediction

__all__ = ["Miner", "Prediction", "SuggestmineError"]


def __getattr__(name: str) -> Any:
    # Imported on demand, so that `suggestmine --help` does not wait for numpy.
    if name in __all__:
        from suggestmine import miner

        return getattr(miner, name)
    raise AttributeError(f"module 'suggestmine' has no attribute {name!r}")
