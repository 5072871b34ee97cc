"""Masked-language training of an encoder on target text, before it learns any label."""

from pathlib import Path

from accelerate import PartialState
from transformers import (
    AutoModelForMaskedLM,
    AutoTokenizer,
    DataCollatorForLanguageModeling,
    set_seed,
)

from suggestmine.finetune import hardware
from suggestmine.finetune.cache import digest
from suggestmine.finetune.recipe import Recipe
from suggestmine.finetune.trainer import Checkpoints, optimise

_LEARNING_RATE = 1e-4


def masked_base(recipe: Recipe, texts: list[str], cache: Path, checkpoint_seconds: float) -> str:
    """The folder of the recipe's ``base`` after it has read ``texts``. Seeds share it."""
    texts = list(dict.fromkeys(texts))
    folder = cache / digest([recipe.base, recipe.masked_epochs, recipe.max_length, texts])
    if folder.exists():
        return str(folder)
    set_seed(0)
    network = AutoModelForMaskedLM.from_pretrained(recipe.base)
    tokenizer = AutoTokenizer.from_pretrained(recipe.base)
    encoded = tokenizer(texts, truncation=True, max_length=recipe.max_length)["input_ids"]
    optimise(
        network,
        [{"input_ids": ids} for ids in encoded],
        Recipe(epochs=recipe.masked_epochs, learning_rate=_LEARNING_RATE),
        0,
        Checkpoints(folder.with_suffix(".checkpoints"), checkpoint_seconds),
        collate=DataCollatorForLanguageModeling(tokenizer),
        compute_loss=None,
        precision=hardware.precision(),
    )
    if (state := PartialState()).is_main_process:
        for part in (network, tokenizer):
            part.save_pretrained(folder.with_suffix(".part"))
        folder.with_suffix(".part").replace(folder)
    state.wait_for_everyone()
    return str(folder)
