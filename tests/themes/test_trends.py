from datetime import date

import pytest
from scipy.stats import fisher_exact

from suggestmine.themes.trends import timeline, trends

EARLY, LATE = date(2026, 1, 7), date(2026, 3, 1)


def test_periods_include_empty_ones_and_mark_the_partial():
    line = timeline([EARLY, EARLY, LATE])
    assert line.unit == "week"
    assert [period.reviews for period in line.periods] == [2, 0, 0, 0, 0, 0, 0, 1]
    # The first week lacks Monday and Tuesday. The last ends on its Sunday.
    assert [period.partial for period in line.periods] == [True] + [False] * 7


def test_a_trend_is_a_change_of_share_that_chance_does_not_explain():
    line = timeline([EARLY] * 200 + [LATE] * 600)
    counts = [(4, 90), (20, 60), (0, 3), (40, 30)]
    found = trends(line, [[EARLY] * early + [LATE] * late for early, late in counts])
    assert [trend.direction for trend in found] == ["rising", "steady", "steady", "falling"]
    one_sided = fisher_exact([[90, 510], [4, 196]], alternative="greater").pvalue
    assert found[0].p_value == pytest.approx(2 * one_sided, rel=0.05)


def test_one_day_has_no_timeline():
    assert timeline([EARLY, EARLY]) is None


def test_a_stray_date_does_not_stretch_the_periods():
    assert timeline([EARLY, LATE] * 20 + [date(2006, 1, 7)]) == timeline([EARLY, LATE] * 20)
