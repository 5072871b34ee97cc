import pytest
from support import toy_sentences

from suggestmine import Miner, SuggestmineError
from suggestmine.cli import main
from suggestmine.finetune import adapting
from suggestmine.reading.labelled import read_labelled


def test_train_learns_the_users_labels_and_keeps_the_other_heads(miner, tmp_path, capsys):
    # To this team, "works" marks a suggestion, which the bundled model has no reason to think.
    rows = [
        f"{text};{'Yes' if label or 'works' in text else 'no'}" for text, label in toy_sentences()
    ]
    (tmp_path / "labels.csv").write_text("\n".join(["Sentence;Verdict", *rows]))
    assert main(["train", str(tmp_path / "labels.csv"), "-o", str(tmp_path / "model")]) == 0
    default, adapted = next(
        line.split()[1:] for line in capsys.readouterr().out.splitlines() if line.startswith("f1")
    )
    assert float(default) < 90 < float(adapted)

    own = Miner.from_pretrained(tmp_path / "model")
    assert own.predict(["the old calendar works"])[0].is_suggestion
    assert [(p.kind, p.sentiment) for p in own.predict(["The heating was broken."])] == [
        ("problem", "negative")
    ]
    assert own.group(["Please add a dark mode.", "Dark mode would be nice", "Add PDF export"]) == [
        0,
        0,
        -1,
    ]

    reviews = ["Please add a dark mode.", "Dark mode would be nice", "Needs a dark mode"]
    miner.mine(reviews[:2]).save(tmp_path)
    assert [
        theme.new for theme in own.mine(reviews[1:], themes=tmp_path / "themes.yaml").themes
    ] == [False]


def test_kinds_and_unlabelled_text_train_by_tri_training(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(adapting, "_ROUNDS", 1)
    monkeypatch.setattr(adapting, "_REHEARSED", 10)
    monkeypatch.setattr(adapting, "_MIN_STEPS", 1)
    rows = [f"{text},{'Request' if label else 'other'}" for text, label in toy_sentences()[::6]]
    (tmp_path / "labels.csv").write_text("\n".join(["text,kind", *rows]))
    (tmp_path / "more.txt").write_text("Please add tabs.\nIt is lovely.\n")
    paths = [str(tmp_path / name) for name in ("labels.csv", "more.txt", "model")]
    assert main(["train", paths[0], "--unlabelled", paths[1], "-o", paths[2]]) == 0
    assert "request_f1" in capsys.readouterr().out
    assert Miner.from_pretrained(paths[2]).predict(["Please add tabs."])[0].kind == "request"


def test_a_reports_sentences_file_is_read_as_it_is(miner, tmp_path):
    miner.mine(["=1+1 please add formulas. It crashes on start."]).save(tmp_path)
    assert read_labelled(tmp_path / "sentences.csv", None, None).rows == [
        {"text": "=1+1 please add formulas.", "kind": 0},
        {"text": "It crashes on start.", "kind": 2},
    ]


def test_bad_rows_are_named(tmp_path):
    (tmp_path / "labels.csv").write_text(
        "text,label\nAdd tabs,yes\nIt is fine,maybe\n,no\nToo slow,\n"
    )
    with pytest.raises(
        SuggestmineError, match="row 2 has 'maybe', row 3 has no text, row 4 has no label"
    ):
        read_labelled(tmp_path / "labels.csv", None, None)
