"""A recipe: everything that decides a result, and nothing about the hardware."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import yaml
from pydantic import ConfigDict, TypeAdapter, ValidationError

from suggestmine.errors import SuggestmineError

Architecture = Literal[
    "encoder",
    "multihead",
    "recurrent",
    "pooling",
    "rncrf",
    "cmla",
    "abae",
    "tfidf",
    "lda",
    "k-means",
    "sentence-k-means",
    "ensemble",
]
BASELINES = ("tfidf", "lda", "k-means", "sentence-k-means")
TOPIC_MODELS = ("abae", "lda", "k-means", "sentence-k-means")


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """docs/training.md describes each key."""

    __pydantic_config__ = ConfigDict(extra="forbid")

    description: str = ""
    track: Literal["task-rules", "open"] = "open"
    architecture: Architecture = "encoder"
    labels: Literal["suggestion", "sentiment", "scenario"] = "suggestion"
    heads: tuple[Literal["sentiment", "terms", "early"], ...] = ("sentiment",)
    base: str = ""
    start_from: str = ""
    members: tuple[str, ...] = ()
    masked_text: tuple[str, ...] = ()
    masked_epochs: float = 1
    vectors: str = ""
    config: dict[str, Any] = field(default_factory=dict)
    keep_layers: tuple[int, ...] = ()
    width: int = 0
    feed_forward_width: int = 0

    train: tuple[str, ...] = ()
    validation: tuple[str, ...] = ()
    test: tuple[str, ...] = ()
    unlabelled: tuple[str, ...] = ()

    teachers: tuple[str, ...] = ()
    specialists: dict[str, str] = field(default_factory=dict)
    sentence_encoder: str = ""
    embedding_weight: float = 1.0
    neighbour_weight: float = 0
    sentiment_weight: float = 0.4
    term_weight: float = 0.5
    contrasts: int = 0
    invented_sentences: int = 0
    invented_from: tuple[str, ...] = ()
    unlabelled_share: float = 1.0
    suggestion_weights: dict[str, float] = field(default_factory=dict)
    cleaning_folds: int = 0
    tri_training_rounds: int = 0
    self_training_rounds: int = 0
    self_training_shares: tuple[float, float] = (0.15, 0.5)
    first_ranking: tuple[str, ...] = ()

    seeds: tuple[int, ...] = (1,)
    epochs: float = 3
    batch_size: int = 32
    learning_rate: float = 5e-5
    head_learning_rate: float = 0
    schedule: Literal["linear", "constant"] = "linear"
    weight_decay: float = 0.01
    max_length: int = 128
    freeze_word_embeddings: bool = True
    freeze_layers: int = 0
    grid: dict[str, tuple[Any, ...]] = field(default_factory=dict)
    class_weights: bool = False
    upsample: int = 1
    threshold: float | Literal["validation"] = 0.5
    prior_from: str = ""
    exit_below: float = 0
    int8: bool = False

    def problem(self) -> str | None:
        """What keeps keys that are each valid from working together."""
        words = self.architecture in ("recurrent", "rncrf", "cmla", "abae", "k-means") or (
            self.architecture == "pooling" and not self.base
        )
        counts = self.architecture in ("tfidf", "lda", "ensemble")
        ensemble, shares = self.architecture == "ensemble", self.self_training_shares
        yes_or_no = self.labels != "sentiment" and not self.teachers
        yes_or_no &= self.architecture in ("encoder", "recurrent", "pooling")
        needs = "vectors and no base" if words else "no base" if counts else "base and no vectors"
        checks = {
            "train and seeds cannot be empty": (self.train or ensemble) and self.seeds,
            "an ensemble needs members and no train, and nothing else has members": (
                bool(self.members) == ensemble and bool(self.train) != ensemble
            ),
            "an ensemble is one run, with no grid or int8": (
                not ensemble or (len(self.seeds) == 1 and not self.grid and not self.int8)
            ),
            "a baseline takes no threshold, masked_text or tri-training": (
                self.architecture not in BASELINES
                or (self.threshold == 0.5 and not self.masked_text and not self.tri_training_rounds)
            ),
            f"this architecture needs {needs}": (
                (bool(self.vectors), bool(self.base)) == (words, not words and not counts)
            ),
            "grid needs validation": not self.grid or self.validation,
            "exit_below is a score under 0.5, and needs the early head": (
                not self.exit_below or ("early" in self.heads and 0 < self.exit_below < 0.5)
            ),
            "this threshold needs validation": self.threshold != "validation" or self.validation,
            "prior_from needs threshold: validation": (
                not self.prior_from or self.threshold == "validation"
            ),
            "masked_text needs a base and no start_from": (
                not self.masked_text or (self.base and not self.start_from)
            ),
            "cleaning_folds is at least 2, and needs a yes-or-no network with no teachers": (
                not self.cleaning_folds or (self.cleaning_folds > 1 and yes_or_no)
            ),
            "self-training needs unlabelled and a yes-or-no network, with no other teaching": (
                not self.self_training_rounds
                or (self.unlabelled and yes_or_no and not self.tri_training_rounds)
            ),
            "self_training_shares are above 0 and add up to 1 at most": (
                min(shares) > 0 and sum(shares) <= 1
            ),
            "first_ranking needs self_training_rounds": (
                not self.first_ranking or self.self_training_rounds
            ),
            "tri-training needs unlabelled and validation, and no teachers": (
                not self.tri_training_rounds
                or (self.unlabelled and self.validation and not self.teachers)
            ),
            "neighbour_weight needs sentence_encoder": (
                not self.neighbour_weight or self.sentence_encoder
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
