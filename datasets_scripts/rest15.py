"""SemEval-2015 aspect and opinion terms in reviews of restaurants."""

from functools import partial

from datasets_scripts import semeval
from datasets_scripts.writing import command

DESCRIPTION = semeval.describe(
    "rest15",
    2015,
    "restaurants",
    "The test split has more aspects here than the 542 that papers count.",
)
build = partial(semeval.read, year=2015, domain="restaurants")

if __name__ == "__main__":
    command(DESCRIPTION, build)
