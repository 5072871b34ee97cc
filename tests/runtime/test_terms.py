from itertools import cycle, islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from suggestmine.finetune.term_targets import token_targets
from suggestmine.runtime import load_model
from suggestmine.runtime.terms import read_terms

MODEL = load_model()
THINGS = "breakfast coffee pool bed staff view shower gym lobby garden bar wifi spa".split()


def triplets(prediction):
    return [(a.term, a.sentiment, [o.term for o in a.opinions]) for a in prediction.aspects]


def test_each_aspect_has_its_own_opinion_and_polarity(miner):
    mixed, used = miner.predict(["Bright screen, awful battery", "The sound is poor on the train."])
    assert triplets(mixed) == [
        ("screen", "positive", ["Bright"]),
        ("battery", "negative", ["awful"]),
    ]
    assert [scenario.term for scenario in used.scenarios] == ["on the train"]


def test_linking_words_alone_are_no_scenario():
    places = MODEL.windower.split(["good in bed"], placed=True).places
    for tags, expected in (([0, 0, 1, 0, 0], []), ([0, 0, 1, 2, 0], ["in bed"])):
        heads = {"tag_logits": np.zeros((1, 5, 5)), "scenario_logits": np.eye(3)[tags][None]}
        (terms,) = read_terms(heads, places)
        assert [scenario.term for scenario in terms.scenarios] == expected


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


@pytest.mark.parametrize("count", [22, 23, 200])
def test_long_text_gives_each_aspect_once(miner, count):
    things = list(islice(cycle(THINGS), count))
    (found,) = miner.predict([" and ".join(f"the {x} was really excellent" for x in things)])
    assert [aspect.term for aspect in found.aspects] == things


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
