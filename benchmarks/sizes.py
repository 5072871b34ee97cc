"""Quality against speed, for students of several depths and widths that had the same training.

python -m benchmarks.sizes
"""

import json
from functools import partial
from pathlib import Path

from benchmarks.measuring import parser, publish, timed, unseen_sentences
from suggestmine.folders import runs_folder
from suggestmine.runtime import load_model

_RESULTS = Path(__file__).parent.parent / "training" / "results"
_SCORES = {
    "request F1": ("reviews/validation", "request_f1"),
    "problem F1": ("reviews/validation", "problem_f1"),
    "sentiment": ("reviews/validation", "sentiment_accuracy"),
    "aspect F1": ("reviews_tagged/validation", "aspect_f1"),
}


def main() -> None:
    sentences = unseen_sentences(parser(__doc__).parse_args().datasets, "hotels")[:4000]
    rows = []
    for path in [*sorted(_RESULTS.glob("student-*.json")), _RESULTS / "default.json"]:
        model = load_model(
            None if path.stem == "default" else Path(runs_folder(), path.stem, "seed-1")
        )
        seconds = min(
            timed(partial(model.run, sentences, embed=True, tag=True))[0] for _ in range(2)
        )
        scores = json.loads(path.read_text(encoding="utf-8"))["runs"][0]["validation"]
        rows.append(
            {"recipe": path.stem, "sentences a second": round(len(sentences) / seconds)}
            | {heading: round(100 * scores[s][name], 1) for heading, (s, name) in _SCORES.items()}
        )
    publish("sizes", rows)


if __name__ == "__main__":
    main()
