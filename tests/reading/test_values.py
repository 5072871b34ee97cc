from datetime import date

import pytest

from suggestmine.reading.values import parse_dates, parse_rating


@pytest.mark.parametrize(
    "value",
    [
        "2026-03-02",
        "2026-03-02T23:15:00-08:00",
        "2026/3/2 9:15:00 AM GMT+8",
        "02.03.2026",
        "2026年3月2日",
        "2-Mar-26",
        "March 2nd, 2026",
        "Mon, 02 Mar 2026 09:15:00 +0000",
        "Reviewed in India on 2 March 2026",
        "20260302",
        "46083",
        "1772442900",
        "1772442900000",
    ],
)
def test_each_spelling_of_a_date_gives_that_day(value):
    assert parse_dates([value]).days == [date(2026, 3, 2)]


def test_one_clear_date_settles_the_order_for_its_column():
    assert parse_dates(["03/04/2026", "25/04/2026"]).days[0] == date(2026, 4, 3)
    assert parse_dates(["03/04/2026", "04/25/2026"]).days[0] == date(2026, 3, 4)


@pytest.mark.parametrize("others", [[], ["25/04/2026", "04/25/2026"]])
def test_an_ambiguous_date_is_reported_and_not_guessed(others):
    dates = parse_dates(["03/04/2026", *others])
    assert (dates.days[0], dates.ambiguous) == (None, ["03/04/2026"])
    assert parse_dates(["03/04/2026", *others], "dmy").days[0] == date(2026, 4, 3)


def test_a_blank_is_no_date_and_nonsense_is_reported():
    assert parse_dates(["", "last week", "2026-13-45"]) == (
        [None] * 3,
        [],
        ["last week", "2026-13-45"],
    )


@pytest.mark.parametrize(
    "value", ["4", " 4.0 ", "4,0", "4/5", "4 stars", "4.0 out of 5 stars", "★★★★☆", "FOUR"]
)
def test_each_spelling_of_a_rating_gives_its_number(value):
    assert parse_rating(value) == 4
