import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from suggestmine.finetune.term_targets import token_targets
from suggestmine.runtime import load_model
from suggestmine.runtime.terms import read_terms

MODEL = load_model()


def triplets(prediction):
    return [(a.term, a.sentiment, [o.term for o in a.opinions]) for a in prediction.aspects]


def test_each_aspect_has_its_own_opinion_and_polarity(miner):
    mixed, used = miner.predict(["Bright screen, awful battery", "The sound is poor on the train."])
    assert triplets(mixed) == [
        ("screen", "positive", ["Bright"]),
        ("battery", "negative", ["awful"]),
    ]
    assert [scenario.term for scenario in used.scenarios] == ["on the train"]


def test_targets_read_back_as_the_spans_that_they_came_from():
    text = "😍 Unbeatably crunchy bruschetta toppings"
    opinion = {"term": "Unbeatably crunchy", "start": 2, "end": 20}
    aspect = {"term": "bruschetta toppings", "start": 21, "end": 40}
    aspect |= {"sentiment": "positive", "opinions": [opinion]}
    targets = token_targets({"aspects": [aspect]}, MODEL.windower._tokenizer.encode(text))
    heads = {
        f"{name}_logits": np.eye(5)[targets[name].clip(0)][None] for name in ("tag", "polarity")
    }
    (terms,) = read_terms(heads, MODEL.windower.split([text], placed=True).places)
    assert terms.to_dict()["aspects"] == [aspect]


@pytest.mark.parametrize("repeats", [20, 23, 200])
def test_long_text_gives_each_aspect_once(miner, repeats):
    (found,) = miner.predict(["the breakfast was really excellent and " * repeats])
    assert [aspect.term for aspect in found.aspects] == ["breakfast"] * repeats


@given(
    st.lists(
        st.sampled_from(["great food", "İ", "😀", "\ud83d", " ", "at night", "bad café", "电池"])
    )
)
def test_offsets_index_the_text(miner, parts):
    text = " ".join(parts)
    (terms,) = miner.tag([text])
    for term in (*terms.aspects, *terms.opinions, *terms.scenarios):
        assert text[term.start : term.end] == term.term != ""
