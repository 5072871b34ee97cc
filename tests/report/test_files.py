import csv
import errno
import json
import zipfile

import pytest
from python_calamine import CalamineWorkbook

from suggestmine import SuggestmineError
from suggestmine.report import tables

MARKUP = "<r>I wish that you would add <t>maps</r>"
FORMULAS = [
    "=1+1 please add formulas",
    "@team please add tags",
    "-2 stars, please add undo",
    "+please add tabs",
]


def test_no_spreadsheet_cell_is_a_formula(miner, tmp_path):
    miner.mine([*FORMULAS * 2, MARKUP]).save(tmp_path)
    with (tmp_path / "sentences.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))
    assert [row[0] for row in rows[1:5]] == [f"'{text}" for text in FORMULAS]
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row)
    with zipfile.ZipFile(tmp_path / "report.xlsx") as book:
        assert not any(b"<f>" in book.read(name) for name in book.namelist())
    quotes = (
        CalamineWorkbook.from_path(tmp_path / "report.xlsx")
        .get_sheet_by_name("Quotes", load_merged_cells=False)
        .to_python()
    )
    assert {row[0].strip() for row in quotes[1:]} == {*FORMULAS, MARKUP}


def test_authors_appear_in_no_file(miner, tmp_path):
    miner.mine([{"author": "Zqx Private", "review": "Please add tabs."}] * 2).save(tmp_path)
    with zipfile.ZipFile(tmp_path / "report.xlsx") as book:
        contents = [
            *map(book.read, book.namelist()),
            *(path.read_bytes() for path in tmp_path.iterdir()),
        ]
    assert not any(b"Zqx" in content for content in contents)


def test_a_failed_save_leaves_the_earlier_report_whole(
    miner, example_report, tmp_path, monkeypatch
):
    example_report.save(tmp_path)
    before = {path.name: path.read_bytes() for path in tmp_path.iterdir()}

    def full_disk(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(tables, "write_workbook", full_disk)
    with pytest.raises(SuggestmineError, match="No space left"):
        miner.mine(["Please add tabs."]).save(tmp_path)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == before
    assert json.loads(before["report.json"]) == example_report.to_dict()


def test_corrected_sentences_are_never_overwritten(miner, tmp_path):
    report = miner.mine(["Please add tabs."])
    for _ in range(2):
        report.save(tmp_path)
    corrected = (tmp_path / "sentences.csv").read_bytes().replace(b"request", b"other")
    (tmp_path / "sentences.csv").write_bytes(corrected)
    for _ in range(2):
        report.save(tmp_path)
    assert (tmp_path / "sentences.csv").read_bytes() == corrected
    assert {path.name for path in tmp_path.glob("*.csv")} == {"sentences.csv", "sentences-1.csv"}


def test_files_of_one_name_are_told_apart_without_their_folders(miner, tmp_path):
    paths = [tmp_path / week / "reviews.txt" for week in ("one", "two")]
    for path in paths:
        path.parent.mkdir()
        path.write_text("Please add tabs.")
    assert list(miner.mine(paths).to_dict()["columns"]) == ["reviews.txt", "reviews.txt (2)"]
