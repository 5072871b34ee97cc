"""Find a model, check that it is one, and pick its back end."""

import json
import re
from pathlib import Path

from tokenizers import Tokenizer

from suggestmine.errors import SuggestmineError, needs_extra
from suggestmine.labels import KINDS, SENTIMENTS, TAGS
from suggestmine.runtime.model import Model
from suggestmine.runtime.onnx_backend import OnnxBackend

BUNDLED_NAMES = ("default", "scenario-zh")
BUNDLED, BUNDLED_CHINESE = (Path(__file__).parent.parent / "bundled" / n for n in BUNDLED_NAMES)
INT8_FILE = "model.int8.onnx"
SCORES_FILE = "scores.json"
REPOSITORY_PREFIX = "suggestmine-"
_HUB_ID = re.compile(r"\w[\w.-]*/\w[\w.-]*")


def load_model(name: str | Path | None = None, device: str = "cpu") -> Model:
    """Load the bundled model, a folder or a Hub repository. An int8 file is preferred."""
    folder = BUNDLED if name is None else locate(name)
    if not (folder / "config.json").is_file():
        raise SuggestmineError(f"{name} is not a model folder: it has no config.json.")
    try:
        return _open(folder, device)
    except SuggestmineError:
        raise
    except Exception as error:  # The loaders share no base class for a damaged file.
        reason = str(error).strip().partition("\n")[0]
        raise SuggestmineError(f"Cannot load the model in {folder}: {reason}") from error


def _open(folder: Path, device: str) -> Model:
    config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
    labels = tuple(config.get("id2label", {}).values())
    if labels not in (KINDS, SENTIMENTS, TAGS) and len(labels) != 2:
        raise SuggestmineError(
            f"{folder} is not a suggestion model: it needs two labels (the second for a "
            f"suggestion) or {', '.join(KINDS)}, and has {', '.join(labels) or 'none'}."
        )
    exported = (folder / INT8_FILE).is_file()
    if exported and device == "cpu":
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        return Model.from_config(OnnxBackend(folder / INT8_FILE), tokenizer, config)
    if not any(folder.glob("*.safetensors")):
        wanted = (
            "safetensors; int8 runs only on a CPU" if exported else f"{INT8_FILE} or safetensors"
        )
        raise SuggestmineError(f"{folder} has no weights for {device}: expected {wanted}.")
    with needs_extra("train", "A model without an int8 export, or on a GPU,"):
        from suggestmine.runtime.torch_backend import load_network, wrap

        network, tokenizer = load_network(folder)
    return wrap(network.to(device), tokenizer)


def locate(name: str | Path) -> Path:
    folder = Path(name).expanduser()
    if folder.exists():
        return folder
    # "models/typo" beside a folder called "models" is a mistyped path, not a repository.
    if isinstance(name, Path) or not _HUB_ID.fullmatch(name) or folder.parent.is_dir():
        raise SuggestmineError(f"There is no model folder {name}.")
    from huggingface_hub import snapshot_download

    small = ["*.json", "*.txt", INT8_FILE]
    try:
        folder = Path(snapshot_download(name, allow_patterns=small))
        if not (folder / INT8_FILE).is_file():
            snapshot_download(name, allow_patterns=[*small, "*.safetensors"])
    except Exception as error:  # HTTP, connection and cache errors share no base class.
        raise SuggestmineError(
            f"{name} is not a folder, and the Hub did not give a model of that name "
            f"({type(error).__name__}). Check the name, the connection and your login."
        ) from error
    return folder
