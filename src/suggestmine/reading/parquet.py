"""Parquet: one file, or the folder of parts that Spark writes."""

from pathlib import Path

from suggestmine.errors import SuggestmineError, needs_extra
from suggestmine.reading.content import check_size
from suggestmine.reading.records import records_table
from suggestmine.reading.table import Table


def is_parquet(path: Path) -> bool:
    return path.suffix.lower() == ".parquet" or (path.is_dir() and any(path.rglob("*.parquet")))


def _parts(folder: Path) -> list[str]:
    """Spark keeps checksums and unfinished copies under names that start with "." or "_"."""
    return sorted(
        str(part)
        for part in folder.rglob("*.parquet")
        if not any(name.startswith((".", "_")) for name in part.relative_to(folder).parts)
    )


def parquet_table(path: Path, name: str) -> Table:
    with needs_extra("spark", "Reading Parquet"):
        import pyarrow
        import pyarrow.dataset

    parts, folder = (_parts(path), str(path)) if path.is_dir() else ([str(path)], None)
    records = []
    try:
        # Each part is read by its own schema, as a later one may have other columns.
        for part in parts:
            dataset = pyarrow.dataset.dataset(
                [part], partitioning="hive", partition_base_dir=folder
            )
            groups = (group for each in dataset.get_fragments() for group in each.row_groups)
            check_size(path, sum(group.total_byte_size for group in groups))
            size = 0
            for batch in dataset.to_batches(batch_size=256, use_threads=False):
                # A value that is repeated is stored once, so the stated size is only a lower bound.
                check_size(path, size := size + batch.nbytes)
                records += batch.to_pylist()
    except FileNotFoundError as error:
        raise SuggestmineError(f"There is no file {path}.") from error
    except (OSError, pyarrow.ArrowException) as error:
        raise SuggestmineError(f"{name} is not readable Parquet ({error}).") from error
    return records_table(records, name)
