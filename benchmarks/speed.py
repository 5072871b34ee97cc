"""Sentences a second, for suggestmine and its peers, in one run on the same sentences.

python -m benchmarks.speed
"""

import statistics
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.metrics import f1_score

from benchmarks import peers
from benchmarks.ceiling import ceiling, operations
from benchmarks.interfaces import command, numbered, write_export
from benchmarks.measuring import parser, publish, timed, unseen_sentences
from suggestmine import Miner
from suggestmine.finetune.metrics import suggestion_labels
from suggestmine.folders import runs_folder
from suggestmine.runtime import load_model

_ROUNDS = 3
_MINED = 100_000
_MINILM = "sentence-transformers/all-MiniLM-L6-v2"
_ALL_HEADS = "suggestmine, all heads and the embedding"
_TEST_SETS = ("task9_a/test", "task9_b/test", "reviews/test")


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--runs", type=Path, default=runs_folder())
    arguments.add_argument("--sentences", type=int, default=4000)
    options = arguments.parse_args()
    hotels = unseen_sentences(options.datasets, "hotels")
    sentences, tuning = hotels[: options.sentences], hotels[-1500:]

    def weights(recipe: str, base: str) -> str:
        """Speed does not depend on training, so an untrained base model can stand in."""
        run = options.runs / recipe / "seed-1"
        return str(run) if run.is_dir() else base

    bert = weights("paper-bert", "google-bert/bert-base-uncased")
    minilm = weights("minilm-open", _MINILM)
    model = load_model()
    miner = Miner(model)
    with tempfile.TemporaryDirectory() as scratch:
        int8_bert = peers.dynamic_int8(bert, Path(scratch))
        settings = peers.tuned_openvino(minilm, Path(scratch), tuning[:300])
    best = min(
        settings, key=lambda s: min(timed(partial(settings[s], tuning))[0] for _ in range(2))
    )
    # Each system, the step through the sentences that keeps it brief, and whether to score it.
    systems: dict[str, tuple[peers.Scorer, int, bool]] = {
        "suggestmine suggestion_scores": (miner.suggestion_scores, 1, True),
        "suggestmine predict": (lambda t: np.array([p.score for p in miner.predict(t)]), 1, False),
        _ALL_HEADS: (
            lambda texts: model.run(texts, embed=True, tag=True).scores,
            1,
            False,
        ),
        "tuned peer: MiniLM-L6, OpenVINO static int8": (settings[best], 1, Path(minilm).is_dir()),
        "SetFit on MiniLM-L6": (peers.setfit(_MINILM, tuning[:50]), 4, False),
        "BERT-base, ONNX Runtime dynamic int8": (int8_bert, 10, False),
        "BERT-base, transformers.pipeline": (peers.default_pipeline(bert), 80, False),
    }
    rates: dict[str, list[float]] = {name: [] for name in systems}
    # Rounds alternate between the systems, so that a busy moment does not fall on one alone.
    for _ in range(_ROUNDS):
        for name, (scorer, step, _) in systems.items():
            sample = sorted(sentences, key=len)[step // 2 :: step] if step > 1 else sentences
            rates[name].append(len(sample) / timed(partial(scorer, sample))[0])
    ours = statistics.median(next(iter(rates.values())))
    rows = []
    for name, (scorer, _, scored) in systems.items():
        rate = statistics.median(rates[name])
        row: dict[str, Any] = {"system": name, "sentences a second": round(rate)}
        row["ours is faster by"] = round(ours / rate, 2)
        for test in _TEST_SETS if scored else ():
            table = options.datasets.read(test)
            flagged = scorer(table["text"].tolist()) >= 0.5
            row[f"F1 {test}"] = round(100 * f1_score(suggestion_labels(table), flagged), 1)
        rows.append(row)
    rows += _whole_job(settings[best], unseen_sentences(options.datasets))
    used, most = statistics.median(rates[_ALL_HEADS]) * operations(model, sentences), ceiling()
    publish(
        "speed",
        rows,
        sentences=len(sentences),
        rounds=_ROUNDS,
        tuned_peer_setting=best,
        int8_ceiling_tera_operations=round(most / 1e12, 2),
        share_of_ceiling=round(used / most, 2),
    )


def _whole_job(peer: peers.Scorer, sentences: list[str]) -> list[dict[str, Any]]:
    """The process of ``suggestmine mine``, beside the peer's bare scoring of the same text."""
    with tempfile.TemporaryDirectory() as scratch:
        export = write_export(Path(scratch, "export.csv"), sentences, _MINED)
        ours = command("mine", "mine", export, "-o", scratch)["seconds"]
    theirs, _ = timed(partial(peer, numbered(sentences, _MINED)))
    return [
        {"system": f"{name}, {_MINED:,} mixed sentences", "sentences a second": round(_MINED / s)}
        for name, s in (("suggestmine mine", ours), ("tuned peer", theirs))
    ]


if __name__ == "__main__":
    main()
