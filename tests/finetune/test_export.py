import json

import numpy as np
import pytest
from support import PROJECT, toy_sentences

from suggestmine.finetune.export import export, restore
from suggestmine.models import MultiHeadModel
from suggestmine.reading.content import file_hash
from suggestmine.runtime import BUNDLED, load_model
from suggestmine.runtime.torch_backend import load_network, wrap


def test_the_bundled_file_loads_back_into_its_pretrained_model_and_agrees(example_report):
    texts = [sentence.text for sentence in example_report.sentences]
    network, tokenizer = restore()
    floats, int8 = (
        model.run(texts, embed=True) for model in (wrap(network, tokenizer), load_model())
    )
    assert isinstance(network, MultiHeadModel)
    assert np.abs(floats.scores - int8.scores).mean() < 0.005
    assert (floats.kinds.argmax(1) == int8.kinds.argmax(1)).mean() > 0.98
    assert (floats.embeddings.astype(float) * int8.embeddings).sum(1).min() > 0.98


def test_the_bundled_file_is_the_one_that_was_scored():
    results = json.loads((PROJECT / "training" / "results" / "default.json").read_text())
    assert results["runs"][0]["int8_sha256"] == file_hash(BUNDLED / "model.int8.onnx")


@pytest.mark.parametrize("family", ["bert", "roberta"])
def test_a_stock_classifier_exports_and_restores(toy_base, tmp_path, family):
    from transformers import AutoConfig, AutoModelForSequenceClassification, AutoTokenizer, set_seed

    set_seed(0)
    settings = AutoConfig.from_pretrained(toy_base).to_dict() | {
        "model_type": family,
        "id2label": {0: "no", 1: "yes"},
    }
    config = AutoConfig.for_model(**settings | {"initializer_range": 0.2, "label2id": None})
    AutoModelForSequenceClassification.from_config(config).save_pretrained(tmp_path)
    AutoTokenizer.from_pretrained(toy_base).save_pretrained(tmp_path)
    texts = [text for text, _ in toy_sentences()]
    export(tmp_path, texts)
    expected = wrap(*load_network(tmp_path)).run(texts).scores
    for model in (load_model(tmp_path), wrap(*restore(tmp_path))):
        assert np.abs(model.run(texts).scores - expected).mean() < 0.2 * expected.std()
