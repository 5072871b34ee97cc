"""SemEval-2014 aspect and opinion terms in reviews of laptops."""

from functools import partial

from datasets_scripts import semeval
from datasets_scripts.writing import command

DESCRIPTION = semeval.describe("lap14", 2014, "laptops")
build = partial(semeval.read, year=2014, domain="laptops")

if __name__ == "__main__":
    command(DESCRIPTION, build)
