"""Paths and small inputs that tests in several folders share."""

import itertools
import json
from dataclasses import dataclass
from pathlib import Path

import yaml

PROJECT = Path(__file__).parent.parent
CASES = Path(__file__).with_name("cases")
TOY_GRU = {
    "architecture": "recurrent",
    "vectors": "skip-gram",
    "config": {"cell": "gru", "embedding_size": 16, "hidden_size": 16, "num_hidden_layers": 1},
    "freeze_word_embeddings": False,
    "learning_rate": 0.02,
}


def toy_sentences():
    things = "map list timer theme widget search export filter backup login".split()
    kinds = "new big fast small clear".split()
    frames = {
        "please add a {} {}": 1,
        "we need the {} {} soon": 1,
        "the {} {} works": 0,
        "i like this {} {} a lot": 0,
    }
    return [
        (frame.format(k, t), label)
        for frame, label in frames.items()
        for k in kinds
        for t in things
    ]


def toy_tagged():
    """Each sentence has two aspects, each with its own opinion and polarity."""

    def span(text, word):
        return {"term": word, "start": text.index(word), "end": text.index(word) + len(word)}

    moods = {"fast": "positive", "clear": "positive", "big": "negative", "small": "negative"}
    rows = []
    for first, second in itertools.permutations("map list timer theme widget".split(), 2):
        for one, other in itertools.permutations(moods, 2):
            text = f"i like the {one} {first} we need a {other} {second}"
            aspects = [
                span(text, thing) | {"sentiment": moods[word], "opinions": [span(text, word)]}
                for thing, word in ((first, one), (second, other))
            ]
            rows.append({"text": text, "aspects": aspects})
    return rows


def car_reviews():
    """Made-up reviews in which each scenario goes with one feature."""
    pairs = {"超车的时候": "动力很足", "跑高速": "风噪有点大", "在市区开": "油耗偏高"}
    return [
        f"{opening}{scenario}{feature}。内饰还行。"
        for scenario, feature in pairs.items()
        for opening in ("", "我觉得", "说实话，", "这车", "总的来说，")
    ]


def mentions(report):
    return [m for theme in report["themes"] for m in theme["mentions"]] + report["one_offs"]


@dataclass
class Workbench:
    datasets: Path
    folder: Path

    def arguments(self, name, **keys):
        splits = {"train": ["toy/train"], "validation": ["toy/validation"], "test": ["toy/test"]}
        recipe = self.folder / f"{name}.yaml"
        recipe.write_text(
            yaml.safe_dump({"epochs": 4, "batch_size": 16, "learning_rate": 0.005} | splits | keys)
        )
        places = {
            "datasets": self.datasets,
            "runs": self.folder / "runs",
            "results": self.folder / "results",
        }
        return [str(recipe), *(f"--{option}={path}" for option, path in places.items())]

    def outcome(self, name):
        results = json.loads((self.folder / "results" / f"{name}.json").read_text())
        return self.folder / "runs" / name / "seed-1", results

    def __call__(self, name, **keys):
        from training.train import main

        main(self.arguments(name, **keys))
        return self.outcome(name)
