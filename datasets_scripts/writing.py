"""Write tables as a folder that ``load_dataset`` opens: Parquet files and a card."""

import argparse
import hashlib
import io
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
from datasets import ClassLabel, Dataset
from huggingface_hub import DatasetCardData

from datasets_scripts.sources import Sources, add_data_option
from suggestmine.errors import SuggestmineError

Configs = dict[str, dict[str, pd.DataFrame]]


@dataclass(frozen=True)
class Description:
    name: str
    title: str
    licence: str
    """A Hub licence id, or ``unknown``. The publisher keeps an ``unknown`` set private."""
    labelled_by: str
    labels: dict[str, tuple[str, ...]]
    """Columns that become a ``ClassLabel``, with their names in order."""
    text: str
    language: str = "en"
    task: str = "text-classification"


def write(description: Description, configs: Configs, parent: Path) -> Path:
    files = {
        (config, split): _parquet(table, description, f"{config}/{split}")
        for config, splits in configs.items()
        for split, table in splits.items()
    }
    folder = parent / description.name
    shutil.rmtree(folder, ignore_errors=True)
    listed: dict[str, list[dict[str, str]]] = {config: [] for config in configs}
    for (config, split), content in files.items():
        # load_dataset caches by file name, so the name has to change when the rows do.
        path = f"{config}/{split}-{hashlib.sha256(content).hexdigest()[:16]}.parquet"
        (folder / config).mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
        listed[config].append({"split": split, "path": path})
    (folder / "README.md").write_text(_card(description, configs, listed), encoding="utf-8")
    return folder


def command(description: Description, build: Callable[[Sources], Configs]) -> None:
    """The command line that every dataset script shares."""
    parser = argparse.ArgumentParser(description=f"Build {description.title}.")
    parser.add_argument("--out", type=Path, default=Path("build/datasets"))
    add_data_option(parser)
    options = parser.parse_args()
    try:
        print(write(description, build(Sources(options.data)), options.out))
    except SuggestmineError as error:
        raise SystemExit(str(error)) from error


def _parquet(table: pd.DataFrame, description: Description, where: str) -> bytes:
    if table.empty or (table["text"].str.strip() == "").any():
        raise SuggestmineError(f"{description.name} {where} is empty or has a row without text.")
    dataset = Dataset.from_dict(table.to_dict("list"))
    for column, names in description.labels.items():
        if column in table:
            dataset = dataset.cast_column(column, ClassLabel(names=list(names)))
    buffer = io.BytesIO()
    dataset.to_parquet(buffer)
    return buffer.getvalue()


def _card(
    description: Description, configs: Configs, listed: dict[str, list[dict[str, str]]]
) -> str:
    header = DatasetCardData(
        pretty_name=description.title,
        license=description.licence,
        labelled_by=description.labelled_by,
        language=[description.language],
        task_categories=[description.task],
        tags=["suggestmine"],
        configs=[
            {"config_name": config, "data_files": files, "default": index == 0}
            for index, (config, files) in enumerate(listed.items())
        ],
    )
    sizes = "\n".join(
        f"| `{config}` | {split} | {len(table):,} |"
        for config, splits in configs.items()
        for split, table in splits.items()
    )
    return (
        f"---\n{header.to_yaml()}\n---\n\n# {description.title}\n\n{description.text.strip()}\n\n"
        f"## Size\n\n| Config | Split | Rows |\n|---|---|---|\n{sizes}\n"
    )
