PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable
TRAIN := $(BIN)/accelerate launch training/train.py
BUNDLE := $(BIN)/python -m training.bundle $${SUGGESTMINE_RUNS:-build/runs}

.PHONY: demo test app datasets small-models default-model chinese-model benchmark

demo: $(VENV)/.base
	$(BIN)/suggestmine mine examples/reviews.csv -o report --by version

test: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest

app: $(VENV)/.dev
	$(BIN)/suggestmine app

datasets: $(addprefix build/datasets/,task9 reviews banking77 airline rest14 lap14 rest15 triplets citysearch cars)

small-models: build/datasets/task9
	for cell in rnn lstm gru; do $(TRAIN) training/recipes/$$cell-small.yaml || exit; done

default-model: datasets
	for name in default-teacher default-distilled default-reweighted default-tagging default; do \
		$(TRAIN) training/recipes/$$name.yaml || exit; done
	$(BUNDLE)/default/seed-1

chinese-model: build/datasets/cars
	$(TRAIN) training/recipes/scenario-zh.yaml
	$(BUNDLE)/scenario-zh/seed-1

benchmark: datasets
	$(INSTALL) ".[benchmarks]"
	$(BIN)/python -m benchmarks

build/datasets/%: datasets_scripts/%.py $(wildcard datasets_scripts/labels/*.csv datasets_scripts/labels/*/*) | $(VENV)/.dev
	$(BIN)/python -m datasets_scripts.$*

$(VENV)/.base: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) .
	touch $@

$(VENV)/.dev: $(VENV)/.base constraints.txt
	$(INSTALL) ".[train,space,spark,dev]"
	touch $@
