"""What every architecture promises."""

import json
import os
import subprocess
import sys

import pytest
import torch
from support import toy_sentences
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from suggestmine.finetune.architectures import build
from suggestmine.finetune.recipe import Recipe

TEXTS = [
    "Please add a BIG map!",
    "",
    "the small timer works and i like this new widget a lot",
    "?!",
]
SMALL = {"embedding_size": 8, "hidden_size": 8, "num_hidden_layers": 2}
ARCHITECTURES = {
    "encoder": ("encoder", {}),
    "multihead": ("multihead", {}),
    "rnn": ("recurrent", SMALL | {"cell": "rnn"}),
    "lstm": ("recurrent", SMALL | {"cell": "lstm", "bidirectional": True}),
    "gru": ("recurrent", SMALL | {"cell": "gru", "bidirectional": True, "max_pooling": True}),
    "averaging-words": ("pooling", {"embedding_size": 8}),
    "averaging-encoder": ("pooling", {}),
    "cnn-encoder": ("pooling", {"filter_widths": [2, 5], "filters": 4}),
}


@pytest.fixture(scope="module")
def saved(toy_base, tmp_path_factory):
    root, built = tmp_path_factory.mktemp("models"), {}
    for name, (architecture, config) in ARCHITECTURES.items():
        source = {"vectors": "cbow"} if "embedding_size" in config else {"base": toy_base}
        recipe = Recipe(architecture=architecture, config=config, **source)
        network, tokenizer = build(recipe, [text for text, _ in toy_sentences()], 8, root / "cache")
        vars(network).pop("token_features", None)
        for parameter in network.parameters():
            # Freshly initialised heads answer almost the same for any text, which would prove little.
            torch.nn.init.normal_(parameter, std=0.3, generator=torch.Generator().manual_seed(0))
        network.save_pretrained(root / name)
        tokenizer.save_pretrained(root / name)
        built[name] = root / name, network.eval(), tokenizer
    return built


def logits(network, tokenizer, texts):
    with torch.no_grad():
        return network(**tokenizer(texts, padding=True, return_tensors="pt")).logits


@pytest.mark.parametrize("name", ARCHITECTURES)
def test_padding_changes_nothing_and_empty_text_works(saved, name):
    _, network, tokenizer = saved[name]
    together = logits(network, tokenizer, TEXTS)
    torch.testing.assert_close(
        together, torch.cat([logits(network, tokenizer, [text]) for text in TEXTS])
    )
    assert not torch.equal(together[0], together[2])


@pytest.mark.parametrize("name", ARCHITECTURES)
def test_save_and_load_agree(saved, name):
    folder, network, tokenizer = saved[name]
    loaded = AutoModelForSequenceClassification.from_pretrained(folder, trust_remote_code=False)
    reloaded = logits(loaded, AutoTokenizer.from_pretrained(folder), TEXTS)
    torch.testing.assert_close(reloaded, logits(network, tokenizer, TEXTS))


@pytest.mark.parametrize("name", ARCHITECTURES)
def test_labels_give_a_loss_that_reaches_the_weights(saved, name):
    _, network, tokenizer = saved[name]
    network(**tokenizer(TEXTS[:1], return_tensors="pt"), labels=torch.tensor([1])).loss.backward()
    assert any(
        parameter.grad is not None and parameter.grad.any() for parameter in network.parameters()
    )


def test_remote_code_runs_in_a_pipeline_without_this_package(saved, tmp_path):
    program = (
        "import json, sys; sys.modules['suggestmine'] = None; from transformers import pipeline;"
        "print(json.dumps([pipeline('text-classification', folder, trust_remote_code=True)(sys.argv[1])[0]"
        " for folder in sys.argv[2:]]))"
    )
    command = [sys.executable, "-c", program, TEXTS[0], *(folder for folder, *_ in saved.values())]
    output = subprocess.check_output(command, env=os.environ | {"HF_MODULES_CACHE": str(tmp_path)})
    for answer, (_, network, tokenizer) in zip(json.loads(output), saved.values(), strict=True):
        expected = logits(network, tokenizer, TEXTS[:1])[0].softmax(0)
        assert answer["label"] == network.config.id2label[int(expected.argmax())]
        assert answer["score"] == pytest.approx(float(expected.max()), abs=1e-5)
