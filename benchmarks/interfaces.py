"""Time the command line and the Python calls, on small and large inputs.

python -m benchmarks.interfaces
"""

import csv
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import psutil

from benchmarks.measuring import parser, publish, timed, unseen_sentences
from suggestmine import Miner


def write_export(path: Path, sentences: list[str], count: int) -> Path:
    """Reviews of four sentences. A serial number keeps any sentence from being scored only once."""
    chance = random.Random(0)
    numbered = [f"{text[:-1]} {at}." for at, text in enumerate(chance.choices(sentences, k=count))]
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "date", "rating", "review"])
        for at in range(0, count, 4):
            day = f"2026-{chance.randint(1, 12):02}-{chance.randint(1, 28):02}"
            writer.writerow([at, day, chance.randint(1, 5), "\n".join(numbered[at : at + 4])])
    return path


def _command(name: str, arguments: list[Any], repeats: int = 1) -> dict[str, Any]:
    def run() -> int:
        command = [sys.executable, "-m", "suggestmine", *map(str, arguments)]
        process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        peak = 0
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.01)
        if process.returncode:
            raise SystemExit(f"{' '.join(command)} failed.")
        return peak

    seconds, peak = sorted(timed(run) for _ in range(repeats))[repeats // 2]
    return {"job": name, "seconds": round(seconds, 2), "peak MB": peak // 10**6}


def main() -> None:
    sentences = unseen_sentences(parser(__doc__).parse_args().datasets)
    miner = Miner.from_pretrained()
    warm = statistics.median(timed(partial(miner.predict, [text]))[0] for text in sentences[:500])
    rows = [{"job": "predict, one sentence, warm", "seconds": round(warm, 4)}]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "one.txt").write_text(sentences[0], encoding="utf-8")
        rows.append(_command("--help", ["--help"], 5))
        rows.append(_command("classify, one sentence, cold", ["classify", folder / "one.txt"], 5))
        for count in (1_000, 10_000, 100_000):
            export = write_export(folder / "export.csv", sentences, count)
            rows.append(
                _command(f"mine, {count:,} sentences", ["mine", export, "-o", folder / "out"])
            )
    publish("interfaces", rows)


if __name__ == "__main__":
    main()
