"""One script a dataset: pinned source files in, checked Parquet and a card out."""
