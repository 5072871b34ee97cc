"""Fine-tune BERT-base on Task 9, with the project's trainer and with ``Trainer``'s defaults.

python -m benchmarks.finetuning
"""

import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
from transformers import Trainer, TrainingArguments, set_seed

from benchmarks.measuring import parser, publish, timed
from suggestmine.finetune import hardware
from suggestmine.finetune.architectures import build
from suggestmine.finetune.metrics import score
from suggestmine.finetune.recipe import Recipe
from suggestmine.finetune.targets import Examples
from suggestmine.finetune.trainer import Checkpoints, fit
from suggestmine.runtime.torch_backend import wrap

_RECIPE = Recipe(base="google-bert/bert-base-uncased", epochs=1, batch_size=16, learning_rate=7e-5)


def _defaults(network: Any, tokenizer: Any, table: pd.DataFrame, folder: Path) -> None:
    encoded = tokenizer(table["text"].tolist(), truncation=True, max_length=_RECIPE.max_length)
    pairs = zip(encoded["input_ids"], table["label"], strict=True)
    rows = [{"input_ids": ids, "label": label} for ids, label in pairs]
    arguments = TrainingArguments(str(folder), num_train_epochs=_RECIPE.epochs, save_strategy="no")
    Trainer(network, arguments, train_dataset=rows, processing_class=tokenizer).train()


def _ours(network: Any, tokenizer: Any, table: pd.DataFrame, folder: Path) -> None:
    hardware.tune_process()
    fit(network, tokenizer, Examples.from_table(table), _RECIPE, 1, Checkpoints(folder / "ours"))


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--sentences", type=int, default=1000)
    options = arguments.parse_args()
    table = options.datasets.read("task9_a/train[:88%]").sample(options.sentences, random_state=0)
    held_out = options.datasets.read("task9_a/train[88%:]")
    rows = []
    # The defaults go first, before the process is tuned.
    for name, train in {"Trainer defaults": _defaults, "suggestmine": _ours}.items():
        set_seed(1)
        with tempfile.TemporaryDirectory() as scratch:
            pair = build(_RECIPE, [], 0, Path(scratch))
            seconds, _ = timed(partial(train, *pair, table, Path(scratch)))
        outputs = wrap(*pair, bf16=hardware.precision() == "bf16").run(held_out["text"].tolist())
        f1 = score(held_out, outputs, 0.5)[0]["f1"]
        rows.append({"trainer": name, "seconds": round(seconds), "held-out F1": round(100 * f1, 1)})
    publish("finetuning", rows, sentences=options.sentences, epochs=_RECIPE.epochs)


if __name__ == "__main__":
    main()
