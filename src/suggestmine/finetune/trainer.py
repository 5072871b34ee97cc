"""The one place where a ``Trainer`` is built."""

import shutil
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from accelerate.utils import broadcast_object_list
from transformers import Trainer, TrainerCallback, TrainingArguments

from suggestmine.finetune import hardware
from suggestmine.finetune.recipe import Recipe
from suggestmine.finetune.targets import Examples, loss
from suggestmine.runtime.torch_backend import use_fastest_attention


@dataclass(frozen=True)
class Checkpoints:
    folder: Path
    seconds: float = 120


class _TimedCheckpoints(TrainerCallback):
    """Steps take from milliseconds to seconds, so only a clock suits every model."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._last = time.monotonic()

    def on_step_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        if state.global_step % 10 == 0 and state.global_step < state.max_steps:
            # Every process has to take the same decision.
            (due,) = broadcast_object_list([time.monotonic() - self._last >= self._seconds])
            if due:
                control.should_save, self._last = True, time.monotonic()


def fit(
    network: Any,
    tokenizer: Any,
    examples: Examples,
    recipe: Recipe,
    seed: int,
    checkpoints: Checkpoints,
) -> None:
    """Train ``network`` in place, going on from the last whole checkpoint if there is one."""
    examples = examples.balanced(class_weights=recipe.class_weights, upsample=recipe.upsample)
    encoded = tokenizer(examples.texts, truncation=True, max_length=recipe.max_length)["input_ids"]
    if recipe.freeze_word_embeddings:
        network.base_model.get_input_embeddings().requires_grad_(False)

    use_fastest_attention(network)

    def collate(rows: list[dict[str, Any]]) -> dict[str, Any]:
        ids = [torch.tensor(row["input_ids"]) for row in rows]
        pad = torch.nn.utils.rnn.pad_sequence
        picked = np.array([row["row"] for row in rows])
        return {
            "input_ids": pad(ids, batch_first=True, padding_value=tokenizer.pad_token_id),
            "attention_mask": pad([torch.ones_like(row) for row in ids], batch_first=True),
            "labels": {
                key: torch.from_numpy(rows[picked]) for key, rows in examples.targets.items()
            },
        }

    precision = hardware.precision()
    arguments = TrainingArguments(
        output_dir=str(checkpoints.folder),
        seed=seed,
        num_train_epochs=recipe.epochs,
        learning_rate=recipe.learning_rate,
        lr_scheduler_type=recipe.schedule,
        warmup_steps=0.06 if recipe.schedule == "linear" else 0,
        weight_decay=recipe.weight_decay,
        train_sampling_strategy="group_by_length",
        use_cpu=hardware.device() == "cpu",
        bf16=precision == "bf16",
        fp16=precision == "fp16",
        save_strategy="no",
        save_total_limit=2,
        logging_steps=0.1,
        disable_tqdm=not sys.stderr.isatty(),
        remove_unused_columns=False,
        dataloader_pin_memory=hardware.device() != "cpu",
        ddp_find_unused_parameters=False,
        report_to=[],
    )
    # The recipe's batch size is the total, so the result does not depend on the process count.
    arguments.per_device_train_batch_size = max(1, recipe.batch_size // arguments.world_size)
    trainer = Trainer(
        network,
        arguments,
        data_collator=collate,
        callbacks=[_TimedCheckpoints(checkpoints.seconds)],
        train_dataset=[{"input_ids": ids, "row": row} for row, ids in enumerate(encoded)],
        compute_loss_func=lambda outputs, labels, **_: loss(
            outputs, labels, recipe.embedding_weight
        ),
    )
    trainer.train(resume_from_checkpoint=_last_whole_checkpoint(checkpoints.folder))
    trainer.accelerator.unwrap_model(network, keep_fp32_wrapper=False)
    trainer.accelerator.wait_for_everyone()
    if trainer.is_world_process_zero():
        shutil.rmtree(checkpoints.folder)


def _last_whole_checkpoint(folder: Path) -> str | None:
    # Trainer writes its state last, so a checkpoint without it was cut short.
    states = [
        path for path in folder.glob("checkpoint-*/trainer_state.json") if path.stat().st_size
    ]
    steps = {int(path.parent.name.partition("-")[2]): str(path.parent) for path in states}
    return steps[max(steps)] if steps else None
