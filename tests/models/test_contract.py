"""What every architecture promises."""

import os
import subprocess
import sys

import pytest
import torch
from safetensors.torch import load_file, save_file
from support import toy_sentences
from transformers import pipeline

from suggestmine.finetune.architectures import build
from suggestmine.finetune.recipe import Recipe
from suggestmine.runtime.torch_backend import load_network

TEXTS = [
    "Please add a BIG map!",
    "",
    "the small timer works and i like this new widget a lot",
    "?!",
]
WORDS = {"embedding_size": 8}
SMALL = WORDS | {"hidden_size": 8, "num_hidden_layers": 2}
ARCHITECTURES = {
    "encoder": ("encoder", {}),
    "multihead": ("multihead", {}),
    "rnn": ("recurrent", SMALL | {"cell": "rnn"}),
    "lstm": ("recurrent", SMALL | {"cell": "lstm", "bidirectional": True}),
    "gru": ("recurrent", SMALL | {"cell": "gru", "bidirectional": True, "max_pooling": True}),
    "averaging-words": ("pooling", WORDS),
    "averaging-encoder": ("pooling", {}),
    "cnn-encoder": ("pooling", {"filter_widths": [2, 5], "filters": 4}),
    "rncrf": ("rncrf", WORDS | {"hidden_size": 8}),
    "cmla": ("cmla", SMALL | {"slices": 3}),
    "abae": ("abae", WORDS | {"aspects": 3}),
}
REMOTE = """
import sys
sys.modules["suggestmine"] = None
from safetensors.torch import load_file, save_file
from transformers import pipeline

for task, folder in zip(sys.argv[2::2], sys.argv[3::2]):
    run = pipeline(task, folder, trust_remote_code=True)
    assert "rncrf" in folder or run(sys.argv[1]) is not None
    save_file({"logits": run.model(**load_file(f"{folder}/given")).logits}, f"{folder}/answered")
"""


@pytest.fixture(scope="module")
def saved(toy_base, tmp_path_factory):
    root, built = tmp_path_factory.mktemp("models"), {}
    for name, (architecture, config) in ARCHITECTURES.items():
        source = {"vectors": "cbow"} if "embedding_size" in config else {"base": toy_base}
        heads = ("sentiment", "terms", "early")
        recipe = Recipe(architecture=architecture, config=config, heads=heads, **source)
        network, tokenizer = build(recipe, [text for text, _ in toy_sentences()], 8, root / "cache")
        vars(network).pop("token_features", None)
        for parameter in network.parameters():
            # Freshly initialised heads answer almost the same for any text, which would prove little.
            torch.nn.init.normal_(parameter, std=0.3, generator=torch.Generator().manual_seed(0))
        network.save_pretrained(root / name)
        tokenizer.save_pretrained(root / name)
        built[name] = root / name, network.eval(), tokenizer
    return built


def inputs(network, tokenizer, texts):
    batch = dict(tokenizer(texts, padding=True, return_tensors="pt"))
    if hasattr(network, "parse"):
        # Each word hangs from the one before it.
        ids = batch["input_ids"]
        batch["parse"] = torch.stack([-torch.ones_like(ids), ids % 7, ids % 5], -1)
        batch["parse"] *= batch["attention_mask"].unsqueeze(-1)
    return batch


def answers(network, tokenizer, texts):
    """Every head's answer for each text, without its padding."""
    batch = inputs(network, tokenizer, texts)
    with torch.no_grad():
        heads = network(**batch)
    return [
        {
            name: values[row, :n, :n]
            if name == "link_logits"
            else values[row, : n if values.dim() == 3 else None]
            for name, values in heads.items()
        }
        for row, n in enumerate(batch["attention_mask"].sum(1))
    ]


@pytest.mark.parametrize("name", ARCHITECTURES)
def test_padding_changes_nothing_and_empty_text_works(saved, name):
    _, network, tokenizer = saved[name]
    together = answers(network, tokenizer, TEXTS)
    alone = [answers(network, tokenizer, [text])[0] for text in TEXTS]
    torch.testing.assert_close(together, alone, atol=1e-4, rtol=1e-4)
    assert not torch.equal(together[0]["logits"][:2], together[2]["logits"][:2])


@pytest.mark.parametrize("name", ARCHITECTURES)
def test_save_and_load_agree(saved, name):
    folder, network, tokenizer = saved[name]
    torch.testing.assert_close(
        answers(*load_network(folder), TEXTS), answers(network, tokenizer, TEXTS)
    )


@pytest.mark.parametrize("name", ARCHITECTURES)
def test_training_gives_a_loss_that_reaches_the_weights(saved, name):
    network, tokenizer = load_network(saved[name][0])
    batch = inputs(network, tokenizer, TEXTS)
    labels = torch.ones(network(**batch).logits.shape[:-1], dtype=torch.long)
    network.train()(**batch, labels=labels).loss.backward()
    assert any(
        parameter.grad is not None and parameter.grad.any() for parameter in network.parameters()
    )


def test_remote_code_runs_in_a_pipeline_without_this_package(saved, tmp_path):
    arguments = []
    for name, (folder, network, tokenizer) in saved.items():
        save_file(inputs(network, tokenizer, TEXTS[:1]), folder / "given")
        arguments += [f"{'token' if name in ('rncrf', 'cmla') else 'text'}-classification", folder]
    environment = os.environ | {"HF_MODULES_CACHE": str(tmp_path)}
    subprocess.run(
        [sys.executable, "-c", REMOTE, TEXTS[0], *arguments], env=environment, check=True
    )
    for folder, network, tokenizer in saved.values():
        torch.testing.assert_close(
            load_file(folder / "answered")["logits"][0],
            answers(network, tokenizer, TEXTS[:1])[0]["logits"],
        )


def test_a_pipeline_names_the_class(saved):
    _, network, tokenizer = saved["gru"]
    (answer,) = pipeline("text-classification", network, tokenizer=tokenizer)(TEXTS[0])
    expected = answers(network, tokenizer, TEXTS[:1])[0]["logits"].softmax(0)
    assert answer["label"] == network.config.id2label[int(expected.argmax())]
    assert answer["score"] == pytest.approx(float(expected.max()), abs=1e-5)
