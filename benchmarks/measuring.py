"""What the benchmarks share."""

import argparse
import json
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from suggestmine.finetune import hardware
from suggestmine.finetune.data import Datasets

Result = TypeVar("Result")


def parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=(description or "").splitlines()[0])
    parser.add_argument(
        "--datasets", type=lambda path: Datasets(Path(path)), default="build/datasets"
    )
    return parser


def unseen_sentences(datasets: Datasets, domain: str | None = None) -> list[str]:
    """Distinct sentences about products that no model here was trained or tuned on."""
    table = datasets.read("reviews_unlabelled/test")
    return list(table["text"][table["domain"] == domain] if domain else table["text"])


def timed(job: Callable[[], Result]) -> tuple[float, Result]:
    started = time.perf_counter()
    result = job()
    return time.perf_counter() - started, result


def publish(name: str, rows: list[dict[str, Any]], **method: Any) -> None:
    path = Path(__file__).with_name("results") / f"{name}.json"
    path.parent.mkdir(exist_ok=True)
    content = {"hardware": hardware.describe(), **method, "rows": rows}
    path.write_text(json.dumps(content, indent=1) + "\n", encoding="utf-8")
    columns = list(dict.fromkeys(key for row in rows for key in row))
    for cells in [
        columns,
        ["---"] * len(columns),
        *([row.get(c, "") for c in columns] for row in rows),
    ]:
        print("|", " | ".join(map(str, cells)), "|")
