"""A recipe: everything that decides a result, and nothing about the hardware."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import yaml
from pydantic import ConfigDict, TypeAdapter, ValidationError

from suggestmine.errors import SuggestmineError


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """docs/training.md describes each key."""

    __pydantic_config__ = ConfigDict(extra="forbid")

    description: str = ""
    track: Literal["task-rules", "open"] = "open"
    architecture: Literal["encoder", "multihead", "recurrent", "pooling"] = "encoder"
    base: str = ""
    start_from: str = ""
    vectors: str = ""
    config: dict[str, Any] = field(default_factory=dict)
    keep_layers: tuple[int, ...] = ()

    train: tuple[str, ...] = ()
    validation: tuple[str, ...] = ()
    test: tuple[str, ...] = ()
    unlabelled: tuple[str, ...] = ()

    teachers: tuple[str, ...] = ()
    sentence_encoder: str = ""
    embedding_weight: float = 1.0
    invented_sentences: int = 0
    unlabelled_share: float = 1.0
    suggestion_weights: dict[str, float] = field(default_factory=dict)
    tri_training_rounds: int = 0

    seeds: tuple[int, ...] = (1,)
    epochs: float = 3
    batch_size: int = 32
    learning_rate: float = 5e-5
    schedule: Literal["linear", "constant"] = "linear"
    weight_decay: float = 0.01
    max_length: int = 128
    freeze_word_embeddings: bool = True
    class_weights: bool = False
    upsample: int = 1
    threshold: float | Literal["validation"] = 0.5
    int8: bool = False

    def problem(self) -> str | None:
        """What keeps keys that are each valid from working together."""
        words = self.architecture == "recurrent" or (
            self.architecture == "pooling" and not self.base
        )
        checks = {
            "train and seeds cannot be empty": self.train and self.seeds,
            f"this architecture needs {'vectors and no base' if words else 'base and no vectors'}": (
                (bool(self.vectors), bool(self.base)) == (words, not words)
            ),
            "this threshold needs validation": self.threshold != "validation" or self.validation,
            "tri-training needs unlabelled and validation, and no teachers": (
                not self.tri_training_rounds
                or (self.unlabelled and self.validation and not self.teachers)
            ),
            "sentence_encoder needs the multihead architecture": (
                not self.sentence_encoder or self.architecture == "multihead"
            ),
        }
        return next((message for message, holds in checks.items() if not holds), None)


def load_recipe(path: Path) -> Recipe:
    try:
        recipe = TypeAdapter(Recipe).validate_python(
            yaml.safe_load(path.read_text(encoding="utf-8"))
        )
    except ValidationError as error:
        first = error.errors()[0]
        key = first["loc"][0] if first["loc"] else "the file"
        unknown = first["type"] == "unexpected_keyword_argument"
        reason = "not a recipe key" if unknown else first["msg"]
        raise SuggestmineError(f"{path}: {key}: {reason}. See docs/training.md.") from error
    except (OSError, yaml.YAMLError) as error:
        raise SuggestmineError(f"Cannot read {path}: {' '.join(str(error).split())}") from error
    if problem := recipe.problem():
        raise SuggestmineError(f"{path}: {problem}. See docs/training.md.")
    return recipe
