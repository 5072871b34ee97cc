"""Quality against speed, for students of several depths and widths that had the same training.

python -m benchmarks.sizes
"""

import json
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.measuring import parser, publish, timed, unseen_sentences
from suggestmine.finetune.architectures import build
from suggestmine.finetune.export import export
from suggestmine.finetune.recipe import load_recipe
from suggestmine.runtime import Model, load_model

_TRAINING = Path(__file__).parent.parent / "training"
_STUDENTS = ("student-2-layers", "student-narrow", "student-commercial", "student-6-layers")
_SCORES = {
    "request F1": ("reviews/validation", "request_f1"),
    "problem F1": ("reviews/validation", "problem_f1"),
    "sentiment": ("reviews/validation", "sentiment_accuracy"),
    "aspect F1": ("reviews_tagged/validation", "aspect_f1"),
}


def _untrained(name: str, texts: list[str]) -> Model:
    """Speed depends on a model's shape and not on its weights, so no run folder is needed."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for part in build(load_recipe(_TRAINING / "recipes" / f"{name}.yaml"), [], 384, folder):
            part.save_pretrained(folder)
        export(folder, texts)
        return load_model(folder)


def main() -> None:
    sentences = unseen_sentences(parser(__doc__).parse_args().datasets, "hotels")[:4000]
    rows = []
    for name in _STUDENTS:
        run = partial(_untrained(name, sentences[-200:]).run, sentences, embed=True)
        seconds = min(timed(run)[0] for _ in range(3))
        results = json.loads((_TRAINING / "results" / f"{name}.json").read_text(encoding="utf-8"))
        scores = results["runs"][0]["validation"]
        rows.append(
            {"recipe": name, "sentences a second": round(len(sentences) / seconds)}
            | {heading: round(100 * scores[s][key], 1) for heading, (s, key) in _SCORES.items()}
        )
    publish("sizes", rows)


if __name__ == "__main__":
    main()
