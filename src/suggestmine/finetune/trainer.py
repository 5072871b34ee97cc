"""The one place where a ``Trainer`` is built."""

import shutil
import sys
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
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
from suggestmine.finetune.term_targets import collate_targets, token_targets
from suggestmine.runtime.torch_backend import (
    main_head,
    model_inputs,
    named_heads,
    use_fastest_attention,
)
from suggestmine.runtime.windows import token_ids

_ANCHORS = 4096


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
    """Train ``network`` in place on the targets of ``examples``."""
    examples = examples.balanced(class_weights=recipe.class_weights, upsample=recipe.upsample)
    encodings = tokenizer(examples.texts, truncation=True, max_length=recipe.max_length).encodings
    encoded = token_ids(examples.texts, encodings, getattr(network, "parse", None))
    is_tagger = main_head(network.config) == "tag_logits"
    has_own_loss = is_tagger or recipe.architecture == "abae"
    tags = is_tagger or getattr(network, "terms", None) is not None
    by_token = list(map(token_targets, examples.marks, encodings)) if tags else []

    def collate(rows: list[dict[str, Any]]) -> dict[str, Any]:
        ids = [torch.tensor(row["input_ids"]) for row in rows]
        pad = torch.nn.utils.rnn.pad_sequence
        picked = np.array([row["row"] for row in rows])
        batch: dict[str, Any] = model_inputs(pad(ids, True, tokenizer.pad_token_id))
        batch["attention_mask"] = pad([torch.ones(len(row), dtype=torch.long) for row in ids], True)
        labels = {key: torch.from_numpy(rows[picked]) for key, rows in examples.targets.items()}
        labels |= collate_targets([by_token[row] for row in picked]) if tags else {}
        if recipe.neighbour_weight:
            anchors = torch.randint(len(examples), (_ANCHORS,))
            labels["anchors"] = torch.from_numpy(examples.targets["embedding"])[anchors]
        return batch | {"labels": labels.get("tag") if has_own_loss else labels}

    def compute_loss(outputs: Any, labels: Any, **_: Any) -> torch.Tensor:
        return loss(named_heads(outputs, network.config), labels, recipe)

    with _first_token_last(network) if recipe.architecture == "multihead" else nullcontext():
        optimise(
            network,
            [{"input_ids": ids, "row": row} for row, ids in enumerate(encoded)],
            recipe,
            seed,
            checkpoints,
            collate=collate,
            compute_loss=None if has_own_loss else compute_loss,
            # These models are many small steps, where casting costs more than it saves.
            precision="fp32" if has_own_loss else hardware.precision(),
        )


def optimise(
    network: Any,
    rows: list[dict[str, Any]],
    recipe: Recipe,
    seed: int,
    checkpoints: Checkpoints,
    *,
    collate: Callable[[list[dict[str, Any]]], dict[str, Any]],
    compute_loss: Callable[..., torch.Tensor] | None,
    precision: str,
) -> None:
    """Train ``network`` in place, going on from the last whole checkpoint if there is one."""
    if recipe.freeze_word_embeddings:
        network.base_model.get_input_embeddings().requires_grad_(False)
    if recipe.freeze_layers:
        network.base_model.embeddings.requires_grad_(False)
        network.base_model.encoder.layer[: recipe.freeze_layers].requires_grad_(False)
    use_fastest_attention(network)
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
        train_dataset=rows,
        optimizers=(_optimizer(network, recipe) if recipe.head_learning_rate else None, None),
        compute_loss_func=compute_loss,
    )
    trainer.train(resume_from_checkpoint=_last_whole_checkpoint(checkpoints.folder))
    trainer.accelerator.unwrap_model(network, keep_fp32_wrapper=False)
    trainer.accelerator.wait_for_everyone()
    if trainer.is_world_process_zero():
        shutil.rmtree(checkpoints.folder)


def _first_token_last(network: Any) -> AbstractContextManager[Any]:
    """No head reads the last layer's other tokens, so its feed-forward part can skip them."""
    attention = network.encoder.encoder.layer[-1].attention
    return attention.register_forward_hook(lambda _, __, out: (out[0][:, :1], *out[1:]))


def _optimizer(network: Any, recipe: Recipe) -> torch.optim.Optimizer:
    """The terms and early heads start from nothing, so they get larger steps than the rest."""
    network.to(hardware.device())
    groups = [
        {
            "params": [weights],
            "lr": recipe.head_learning_rate
            if name.startswith(("terms.", "early."))
            else recipe.learning_rate,
            "weight_decay": recipe.weight_decay if weights.dim() > 1 else 0,
        }
        for name, weights in network.named_parameters()
        if weights.requires_grad
    ]
    return torch.optim.AdamW(groups, fused=True)


def _last_whole_checkpoint(folder: Path) -> str | None:
    # Trainer writes its state last, so a checkpoint without it was cut short.
    states = [
        path for path in folder.glob("checkpoint-*/trainer_state.json") if path.stat().st_size
    ]
    steps = {int(path.parent.name.partition("-")[2]): str(path.parent) for path in states}
    return steps[max(steps)] if steps else None
