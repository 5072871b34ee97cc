"""Where the commands look for trained runs."""

import os


def runs_folder() -> str:
    return os.environ.get("SUGGESTMINE_RUNS", "build/runs")
