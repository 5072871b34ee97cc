"""SemEval-2014 aspect and opinion terms in reviews of restaurants."""

from functools import partial

from datasets_scripts import semeval
from datasets_scripts.writing import command

DESCRIPTION = semeval.describe("rest14", 2014, "restaurants")
build = partial(semeval.read, year=2014, domain="restaurants")

if __name__ == "__main__":
    command(DESCRIPTION, build)
