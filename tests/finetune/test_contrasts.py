import pandas as pd

from suggestmine.finetune.contrasts import contrasts
from suggestmine.labels import KINDS, SENTIMENTS


def row(text, kind, mood):
    opinion, aspect = text.rstrip(".!").split()
    judged = {"start": len(opinion) + 1, "end": len(text) - 1, "term": aspect, "sentiment": mood}
    judged["opinions"] = [{"start": 0, "end": len(opinion), "term": opinion}]
    labels = {"kind": KINDS.index(kind), "sentiment": SENTIMENTS.index(mood)}
    return {"text": text, "aspects": [judged], "scenarios": []} | labels


def test_joined_sentences_keep_their_spans_and_take_the_stronger_kind():
    rows = [row("Nice pool!", "other", "positive"), row("Cold soup.", "problem", "negative")]
    made = contrasts(pd.DataFrame([*rows, {"text": "No labels"}]), 20)
    assert {text[:4] for text in made["text"]} == {"Nice", "Cold"}
    assert set(made["kind"]) == {KINDS.index("problem")}
    for text, aspects in zip(made["text"], made["aspects"], strict=True):
        assert {(a["term"], a["sentiment"]) for a in aspects} == {
            ("pool", "positive"),
            ("soup", "negative"),
        }
        for term in (each for aspect in aspects for each in (aspect, *aspect["opinions"])):
            assert text[term["start"] : term["end"]] == term["term"]
