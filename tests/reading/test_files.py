import csv
import gzip
import io
import json
from datetime import date

import pytest
import xlsxwriter

from suggestmine import SuggestmineError
from suggestmine.reading import content
from suggestmine.reading.columns import Choices
from suggestmine.reading.reviews import read_reviews

HEADER = ["Review ID", "Date", "Stars", "Comment"]
ROWS = [
    ["007", "2026-03-14", "4", 'Nice café, but "sync" is slow; please fix it.'],
    ["008", "2026-03-02", "2", "Two lines\nin one review, with a comma."],
    ["009", "2026-04-01", "5", "It’s the best – thanks!"],
]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]


def delimited(rows, delimiter=",", end="\n", encoding="utf-8", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=end, **options).writerows(rows)
    return text.getvalue().encode(encoding)


def workbook(**sheets):
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return buffer.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(data, name="reviews.csv", **choices):
        (tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
        return read_reviews(tmp_path / name, Choices(**choices))

    return read


def texts(reading):
    return [passage.text for review in reading.reviews for passage in review.passages]


SAVED_AS = {
    "plain.csv": delimited([HEADER, *ROWS]),
    "EXCEL.CSV": delimited([HEADER, *ROWS], ";", "\r\n", "cp1252"),
    "bom.csv": delimited([HEADER, *ROWS], encoding="utf-8-sig", quoting=csv.QUOTE_ALL),
    "unicode.txt": delimited([HEADER, *ROWS], "\t", "\r\n", "utf-16"),
    "pipes.csv": delimited([HEADER, *ROWS], "|"),
    "hinted.csv": b"sep=;\n" + delimited([HEADER, *ROWS], ";"),
    "titled.csv": delimited([["Customer reviews"], ["Exported", "2026-05-01"], [], HEADER, *ROWS]),
    "gaps.csv": delimited([[], HEADER, ROWS[0], [""] * 4, *ROWS[1:], []]),
    "joined.csv": delimited([HEADER, ROWS[0], HEADER, *ROWS[1:]]),
    "shouting.csv": delimited([[f" {name.upper()} " for name in HEADER], *ROWS]),
    "packed.csv.gz": gzip.compress(delimited([HEADER, *ROWS])),
    "book.xlsx": workbook(
        Totals=[["Month", "Count"], ["1", "3"]], Reviews=[["March"], HEADER, *ROWS]
    ),
    "list.json": json.dumps(RECORDS),
    "wrapped.json": json.dumps({"status": "ok", "tags": ["a"], "result": {"items": RECORDS}}),
    "by-country.json": json.dumps({"uk": RECORDS[:1], "us": RECORDS[1:]}),
    "pages.jsonl": "\n".join(
        json.dumps({"page": n, "data": part}) for n, part in enumerate([RECORDS[:2], RECORDS[2:]])
    ),
    "keyed.json": json.dumps({f"k{n}": record for n, record in enumerate(RECORDS)}),
    "columns.json": json.dumps(
        {name: {str(n): r[name] for n, r in enumerate(RECORDS)} for name in HEADER}
    ),
    "lines.jsonl": "\n\n".join(map(json.dumps, RECORDS)),
}


@pytest.mark.parametrize("name", SAVED_AS)
def test_every_way_of_saving_gives_the_same_reviews(read, name):
    reading = read(SAVED_AS[name], name)
    assert reading.rows == 3
    assert texts(reading) == [row[3] for row in ROWS]
    assert [(r.row, r.id, r.date, r.rating) for r in reading.reviews] == [
        (1, "007", date(2026, 3, 14), 4),
        (2, "008", date(2026, 3, 2), 2),
        (3, "009", date(2026, 4, 1), 5),
    ]


def test_a_file_without_a_header_keeps_its_first_row(read):
    assert texts(read(delimited(ROWS))) == [row[3] for row in ROWS]


@pytest.mark.parametrize("name", ["notes.txt", "notes.csv"])
@pytest.mark.parametrize("heading", ["", "Review\n"])
def test_commas_and_quotes_in_one_column_are_text(read, name, heading):
    lines = ["Great time, thanks", '"Best" app, they said', "Slow, and ugly", "Add tabs, please"]
    assert texts(read(heading + "\n".join(lines), name)) == lines


def test_unquoted_commas_in_the_last_column_are_kept(read):
    assert texts(read("id,review\n1,Good, but slow, sadly\n2,It is fine\n")) == [
        "Good, but slow, sadly",
        "It is fine",
    ]


def test_replies_and_authors_are_never_the_text(read):
    reply = "Thank you so much for writing to us, you should update the app."
    reading = read(
        delimited(
            [
                ["user name", "body", "Owner response", "response"],
                ["A B C", "Add tabs", reply, reply],
            ]
        )
    )
    assert texts(reading) == ["Add tabs"]


def test_every_open_question_is_read_and_closed_ones_are_not(read):
    header = ["How satisfied are you?", "What did you like?", "What could we do better?"]
    reading = read(delimited([header, ["Very satisfied", "The kind staff", "Longer hours"]]))
    assert [(p.text, p.asks_for_changes) for p in reading.reviews[0].passages] == [
        ("The kind staff", False),
        ("Longer hours", True),
    ]


def test_a_duplicate_has_the_same_id_and_the_same_text(read):
    reading = read(
        "id,text\n1,Add tabs\n1,Add tabs\n1,Add maps\n2,Add tabs\n,Add tabs\n,Add tabs\n"
    )
    assert (reading.rows, len(reading.reviews), reading.skipped) == (6, 5, {"duplicate": 1})


def test_a_product_id_does_not_make_duplicates(read):
    assert len(read("app id,text\n1,Add tabs\n1,Add tabs\n").reviews) == 2


def test_skipped_rows_are_counted_by_reason(read):
    reading = read(
        "id,text\n1,\n2,👍\n3,N/A\n4,No puedo abrir la aplicación desde ayer\n5,很好用\n6,Nice app\n"
    )
    assert reading.skipped == {"no text": 2, "no answer": 1, "not English": 2}
    assert texts(reading) == ["Nice app"]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.csv", "", "is empty"),
        ("a.csv", "id,review\n", "is empty"),
        ("a.json", "[]", "is empty"),
        ("a.csv", "id,rating\n1,5\n2,4\n", "No column .* looks like reviews"),
        (
            "a.csv",
            'id,review\n1,"Never closed\n2,Lost\n3,"Also" lost\n',
            "line 2: a quotation mark",
        ),
        (
            "a.csv",
            "id,review,stars\n1,Good, but slow,4\n2,It is fine,5\n",
            "data row 1, has more cells",
        ),
        ("a.jsonl", '{"text": "Add tabs"}\n{"text": oops}', "line 2: not valid JSON"),
        ("a.json", "[" * 100_000, "nested over"),
        ("a.xlsx", b"PK\x03\x04 cut short", "Cannot read"),
        ("a.csv.gz", gzip.compress(b"text\nAdd tabs")[:-9], "Cannot read"),
        ("a.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 9, "is not text"),
        ("a.txt", "word " * 250_000, "a cell has over"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_is_refused_with_its_cause(read, name, data, cause):
    with pytest.raises(SuggestmineError, match=cause):
        read(data, name)


@pytest.mark.parametrize(
    "data", [gzip.compress(b"a" * 100_000), workbook(A=[["a"]] * 9000)], ids=["gzip", "xlsx"]
)
def test_an_archive_is_not_unpacked_past_the_limit(tmp_path, data):
    (tmp_path / "packed").write_bytes(data)
    assert len(data) < 90_000
    with pytest.raises(SuggestmineError, match="holds over"):
        content.read_bytes(tmp_path / "packed", limit=90_000)


ASKS = ["Please add a dark mode.", "It crashes when I open it."]
THANKS = "Thank you for writing, we will pass it on."


@pytest.mark.parametrize(
    "header",
    [
        ["Review", "Review Response"],
        ["Complaint", "Response"],
        ["Comments for management", "Staff comment"],
        ["Feedback on our app", "Product description"],
        ["Tell us one thing to change", "What is your name?"],
        ["Summary", "Reviewer"],
    ],
)
def test_only_the_customers_own_words_are_read(read, header):
    assert texts(read(delimited([header, *([ask, THANKS] for ask in ASKS)]))) == ASKS


@pytest.mark.parametrize(
    "document",
    [
        [{"source": {"body": ask}, "parts": [{"body": THANKS}] * 3} for ask in ASKS],
        [
            {"comments": [{"userComment": {"text": ask}}, {"developerComment": {"text": THANKS}}]}
            for ask in ASKS
        ],
        {"us": {"reviews": [{"text": ASKS[0]}]}, "gb": {"reviews": [{"text": ASKS[1]}]}},
        {"data": [{"body": ask} for ask in ASKS], "included": [{"responseBody": THANKS * 3}]},
        [{"name": "A product with a long name", "reviews": [{"text": ask}]} for ask in ASKS],
        [{"title": ask, "body": ask, "html_body": f"<p>{ask}</p>"} for ask in ASKS],
    ],
)
def test_reviews_are_found_once_in_nested_json(read, document):
    assert texts(read(json.dumps(document), "a.json")) == ASKS


def test_the_reviews_own_date_and_rating_beat_the_products(read):
    header = ["Date of stay", "hotel_stars", "Review date", "Overall rating", "text"]
    (review,) = read(delimited([header, ["2020-01-20", "5", "2026-03-14", "2", ASKS[0]]])).reviews
    assert (review.date, review.rating) == (date(2026, 3, 14), 2)


def test_prose_that_is_left_out_is_named(read):
    (note,) = read(delimited([["Comment", "Extra"], ASKS])).notes
    assert "'Extra' also holds text" in note


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16"])
@pytest.mark.parametrize("text", ["I can’t log in", "The café is “closed” – why?", "It costs £5"])
def test_a_very_short_file_keeps_its_characters(read, text, encoding):
    assert texts(read(f"text\n{text}\n".encode(encoding))) == [text]


def test_an_archive_of_almost_nothing_is_refused_before_it_is_unpacked(tmp_path):
    (tmp_path / "blank.csv.gz").write_bytes(gzip.compress(b"\n" * 10**6) * 900)
    with pytest.raises(SuggestmineError, match=r"holds over \d\d MB"):
        content.read_bytes(tmp_path / "blank.csv.gz")
