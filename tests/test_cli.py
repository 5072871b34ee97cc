import json
import subprocess
import sys

import pytest
from support import PROJECT

from suggestmine.cli import main

EXAMPLES = str(PROJECT / "examples" / "reviews.csv")
FILES = {"report.html", "report.json", "report.xlsx", "sentences.csv", "themes.yaml"}


def test_mine_says_which_column_it_took_and_writes_the_report(tmp_path, capsys):
    assert main(["mine", EXAMPLES, "-o", str(tmp_path / "out")]) == 0
    assert "text: review;" in capsys.readouterr().err
    assert {path.name for path in (tmp_path / "out").glob("[!.]*")} == FILES


def test_overlapping_files_count_each_review_once(tmp_path):
    (tmp_path / "a.csv").write_text("id,text\n1,Please add tabs.\n2,Please add tabs.\n")
    (tmp_path / "b.jsonl").write_text(
        '{"id": 2, "body": "Please add tabs."}\n{"id": 3, "body": "Please add tabs."}'
    )
    main(
        [
            "mine",
            str(tmp_path / "a.csv"),
            str(tmp_path / "b.jsonl"),
            "--by",
            "file",
            "-o",
            str(tmp_path),
        ]
    )
    report = json.loads((tmp_path / "report.json").read_text())
    assert report["rows"] == {"read": 4, "analysed": 3, "skipped": {"duplicate": 1}}
    assert report["themes"][0]["by"] == {"a.csv": 1, "b.jsonl": 2}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["mine", "absent.csv"], "There is no file absent.csv"),
        (["mine", "empty.csv"], "empty.csv is empty"),
        (["mine", "."], "Cannot read ."),
        (["mine", EXAMPLES, "--text-column", "body"], "no column 'body'. Its columns: 'review_id'"),
        (["mine", EXAMPLES, "--model", "absent"], "no model folder absent"),
        (["mine", EXAMPLES, "--themes", "absent.yaml"], "no file absent.yaml"),
        (["mine", EXAMPLES, "-o", "empty.csv/out"], "not a writable folder"),
        (
            ["scenarios", EXAMPLES, "--lexicon", "empty.csv"],
            "empty.csv: expected some of scenarios",
        ),
        (["scenarios", EXAMPLES, "--claims", "absent.txt"], "no file absent.txt"),
        (["topics", "empty.csv"], "empty.csv is empty"),
        (["classify", "empty.csv"], "empty.csv is empty"),
    ],
)
def test_a_mistake_gets_one_line_and_writes_nothing(
    tmp_path, monkeypatch, capsys, arguments, cause
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty.csv").touch()
    assert main(arguments) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert [path.name for path in tmp_path.iterdir()] == ["empty.csv"]


def test_classify_answers_every_line_of_standard_input():
    lines = ["Please add a café map.", "", "Odd\u2028separator"]
    command = [sys.executable, "-m", "suggestmine", "classify"]
    output = subprocess.run(
        command, input="\r\n".join(lines).encode(), capture_output=True, check=True
    ).stdout
    answers = list(map(json.loads, output.splitlines()))
    assert [answer["text"] for answer in answers] == lines
    assert list(answers[0]) == "text is_suggestion score kind sentiment aspects scenarios".split()
    assert answers[0]["kind"] == "request"


@pytest.mark.parametrize(
    ("stop", "status", "message"),
    [(KeyboardInterrupt(), 130, "interrupted"), (OSError(28, "No space left"), 1, "No space left")],
)
def test_ctrl_c_or_a_full_disk_gets_one_line_and_leaves_the_report(
    tmp_path, capsys, monkeypatch, stop, status, message
):
    def stopped(*_):
        raise stop

    arguments = ["mine", EXAMPLES, "-o", str(tmp_path)]
    main(arguments)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    monkeypatch.setattr("suggestmine.reading.reviews.is_english", stopped)
    assert main(arguments) == status
    assert message in capsys.readouterr().err.splitlines()[-1]
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
