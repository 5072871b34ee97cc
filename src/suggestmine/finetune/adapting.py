"""``suggestmine train``: adapt the bundled model to a user's labels."""

import shutil
import tempfile
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from suggestmine.errors import SuggestmineError
from suggestmine.finetune.distillation import invented
from suggestmine.finetune.export import export, restore
from suggestmine.finetune.learning import Pair, learn, learn_by_tri_training
from suggestmine.finetune.metrics import Scores, score, suggestion_labels
from suggestmine.finetune.recipe import Recipe
from suggestmine.finetune.targets import Examples
from suggestmine.finetune.term_targets import marks_of
from suggestmine.finetune.trainer import Checkpoints
from suggestmine.labels import SUGGESTION_KINDS, text_key
from suggestmine.report.saving import save_together
from suggestmine.runtime import BUNDLED, Model, load_model
from suggestmine.runtime.complete import rescaled

MIN_ROWS = 20
_RECIPE = Recipe(learning_rate=1e-4, batch_size=16, embedding_weight=4, max_length=96)
_MIN_STEPS = 60
_REHEARSED = 1000
_MAX_UNLABELLED = 3000
_ROUNDS = 2


@dataclass(frozen=True)
class Adaptation:
    trained_on: int
    held_out: int
    default: Scores
    adapted: Scores

    def summary(self) -> str:
        measures = [name for name in self.adapted if name.endswith(("f1", "accuracy"))]
        return "\n".join(
            [
                f"Trained on {self.trained_on:,} rows, and scored on {self.held_out:,} held-out rows.",
                f"{'':14}{'default':>8}{'yours':>8}",
                *(
                    f"{m:14}{100 * self.default[m]:8.1f}{100 * self.adapted[m]:8.1f}"
                    for m in measures
                ),
            ]
        )


def adapt(rows: list[dict[str, str | int]], unlabelled: list[str], output: Path) -> Adaptation:
    """Train on four fifths of ``rows``, score on the rest, and write the model to ``output``."""
    table = _checked(pd.DataFrame(rows))
    training, held_out = _split(table)
    if table.isna().any(axis=None):
        held_out = held_out.drop(columns="kind")
    known = set(table["text"].map(text_key))
    texts = [text for text in dict.fromkeys(unlabelled) if text_key(text) not in known]
    if unlabelled and not texts:
        raise SuggestmineError("Every sentence of the --unlabelled file is in the labelled one.")
    default = load_model()
    with tempfile.TemporaryDirectory(prefix="suggestmine-") as scratch:
        folder = Path(scratch) / "model"
        made_up = invented(training["text"].tolist(), str(BUNDLED), _REHEARSED)
        rehearsal = Examples.from_table(pd.DataFrame({"text": made_up}))

        def train(examples: Examples, seed: int) -> Pair:
            examples = _keeping_other_heads(examples + rehearsal, default)
            epochs = max(3, _MIN_STEPS * _RECIPE.batch_size / len(examples))
            recipe = replace(_RECIPE, epochs=epochs)
            return learn(
                _without_early_exit,
                examples,
                recipe,
                seed,
                Checkpoints(Path(scratch) / "checkpoints"),
            )

        if unlabelled:
            training, validation = _split(training)
            validation = validation[held_out.columns]
            texts = texts[:: 1 + len(texts) // _MAX_UNLABELLED]
            examples = Examples.from_table(training)
            pair, _ = learn_by_tri_training(train, examples, texts, [validation], _ROUNDS, seed=1)
        else:
            pair = train(Examples.from_table(training), 1)
        for part in pair:
            part.save_pretrained(folder)
        export(folder, training["text"].tolist() + rehearsal.texts)
        before, after = (
            score(held_out, model.run(held_out["text"].tolist()), model.threshold)[0]
            for model in (default, load_model(folder))
        )
        save_together(output, {f.name: partial(shutil.copyfile, f) for f in folder.iterdir()})
    return Adaptation(len(training), len(held_out), before, after)


def _without_early_exit() -> Pair:
    """A few rows cannot teach the first layer a new meaning, so no sentence stops there."""
    network, tokenizer = restore()
    network.config.exit_below = 0
    return network, tokenizer


def _checked(table: pd.DataFrame) -> pd.DataFrame:
    if "kind" in table and "label" in table:
        # Every row has a yes or no to be scored by, and those with a kind train that too.
        table["label"] = table["label"].fillna((table["kind"] < len(SUGGESTION_KINDS)).astype(int))
    counts = np.bincount(suggestion_labels(table.drop_duplicates("text")), minlength=2)
    if counts.sum() < MIN_ROWS or counts.min() < 5:
        raise SuggestmineError(
            f"Training needs {MIN_ROWS} different sentences, with 5 suggestions and 5 others. "
            f"The file has {counts[1]} and {counts[0]}."
        )
    return table


def _split(table: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Hold out a fifth of each class. Copies of a sentence stay on one side."""
    keys = table["text"].map(text_key)
    classes = pd.Series(suggestion_labels(table), keys).groupby(level=0).max()
    classes = classes.sample(frac=1, random_state=0)
    held = keys.isin(classes.index[classes.groupby(classes).cumcount() % 5 == 0])
    return table[~held], table[held]


def _keeping_other_heads(examples: Examples, default: Model) -> Examples:
    """Where the user's labels say nothing, the target is what the bundled model already says."""
    outputs = default.run(examples.texts, embed=True, tag=True)
    assert outputs.kinds is not None
    assert outputs.sentiments is not None
    assert outputs.embeddings is not None
    assert outputs.terms is not None
    labels = examples.targets["label"]
    # A yes or no sets the score, and leaves the choice of kind within it as it was.
    kinds = rescaled(outputs.kinds, labels[:, 1]) * labels.sum(axis=1, keepdims=True)
    given = examples.targets["kind"]
    return Examples(
        examples.texts,
        {
            "label": np.zeros_like(labels),
            "kind": np.where(given.any(axis=1, keepdims=True), given, kinds).astype(np.float32),
            "sentiment": outputs.sentiments,
            "embedding": outputs.embeddings,
        },
        list(map(marks_of, outputs.terms)),
    )
