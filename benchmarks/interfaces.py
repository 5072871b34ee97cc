"""Time the command line and the Python calls, on small and large inputs.

python -m benchmarks.interfaces
"""

import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
import psutil

from benchmarks.measuring import parser, publish, timed, unseen_sentences
from suggestmine import Miner
from suggestmine.finetune.data import Datasets
from suggestmine.labels import KINDS

Row = dict[str, Any]
_WRITERS = {
    ".csv": lambda table, path: table.to_csv(path, index=False),
    ".xlsx": lambda table, path: table.to_excel(path, index=False),
    ".json": lambda table, path: table.to_json(path, orient="records"),
    ".jsonl": lambda table, path: table.to_json(path, orient="records", lines=True),
    ".txt": lambda table, path: path.write_text(
        "\n".join(table["review"].str.replace("\n", " ")), encoding="utf-8"
    ),
}


def numbered(sentences: list[str], count: int) -> list[str]:
    """A serial number keeps any sentence from being scored only once."""
    drawn = random.Random(0).choices(sentences, k=count)
    return [f"{text[:-1]} {at}." for at, text in enumerate(drawn)]


def write_export(path: Path, sentences: list[str], count: int) -> Path:
    """Reviews of four sentences, in the format of the path's suffix."""
    texts, chance = numbered(sentences, count), random.Random(0)
    table = pd.DataFrame(
        {
            "id": at,
            "date": f"2026-{chance.randint(1, 12):02}-{chance.randint(1, 28):02}",
            "rating": chance.randint(1, 5),
            "review": "\n".join(texts[at : at + 4]),
        }
        for at in range(0, count, 4)
    )
    _WRITERS[path.suffix](table, path)
    return path


def command(name: str, *arguments: Any, repeats: int = 1) -> Row:
    def run() -> int:
        words = [sys.executable, "-m", "suggestmine", *map(str, arguments)]
        process = psutil.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        peak = 0
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.01)
        if process.returncode:
            raise SystemExit(f"{' '.join(words)} failed.")
        return peak

    seconds, peak = sorted(timed(run) for _ in range(repeats))[repeats // 2]
    return {"job": name, "seconds": round(seconds, 2), "peak MB": peak // 10**6}


def _calls(sentences: list[str]) -> Iterator[Row]:
    miner = Miner.from_pretrained()
    warm = statistics.median(timed(partial(miner.predict, [text]))[0] for text in sentences[:500])
    yield {"job": "predict, one sentence, warm", "seconds": round(warm, 4)}
    for name in ("suggestion_scores", "predict", "group"):
        for count in (1_000, 10_000):
            seconds, _ = timed(partial(getattr(miner, name), numbered(sentences, count)))
            yield {"job": f"{name}, {count:,} sentences", "seconds": round(seconds, 2)}


def _commands(datasets: Datasets, sentences: list[str], folder: Path) -> Iterator[Row]:
    def lines(texts: list[str]) -> Path:
        (folder / "lines.txt").write_text("\n".join(texts), encoding="utf-8")
        return folder / "lines.txt"

    def export(count: int, suffix: str = ".csv") -> Path:
        return write_export(folder / f"export{suffix}", sentences, count)

    def report(job: str, size: str, path: Path) -> Row:
        return command(f"{job}, {size}", job, path, "-o", folder / job)

    yield command("--help", "--help", repeats=5)
    yield command("classify, one sentence, cold", "classify", lines(sentences[:1]), repeats=5)
    yield command("classify, 10,000 sentences", "classify", lines(numbered(sentences, 10_000)))
    for count in (1_000, 100_000, 1_000_000):
        yield report("mine", f"{count:,} sentences", export(count))
    for suffix in _WRITERS:
        yield report("mine", f"10,000 sentences as {suffix}", export(10_000, suffix))
    yield report("scenarios", "10,000 English sentences", export(10_000))
    chinese = numbered(datasets.read("cars_unlabelled/train")["text"].tolist(), 50_000)
    yield report("scenarios", "50,000 Chinese sentences", lines(chinese))
    yield report("topics", "10,000 reviews", export(40_000))
    labels = datasets.read("reviews/validation")[["text", "kind"]][:1000]
    labels.assign(kind=labels["kind"].map(KINDS.__getitem__)).to_csv(folder / "labels.csv")
    yield report("train", "1,000 rows", folder / "labels.csv")


def main() -> None:
    datasets = parser(__doc__).parse_args().datasets
    sentences = unseen_sentences(datasets)
    with tempfile.TemporaryDirectory() as scratch:
        publish("interfaces", [*_calls(sentences), *_commands(datasets, sentences, Path(scratch))])


if __name__ == "__main__":
    main()
