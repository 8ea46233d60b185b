PYTHON ?= python3
VENV ?= .venv
DATA ?= data
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile -c constraints.txt

# A compiled module hides its source, so a change to either must build it anew.
TYPES := $(shell find src -name '*.pxd')
BUILD_INPUTS := pyproject.toml setup.py $(TYPES) $(TYPES:.pxd=.py)

.PHONY: demo test lint models stale-models

demo: $(VENV)/.base
	$(BIN)/acronymist find examples/sleep-study.md

test: $(VENV)/.all
	$(BIN)/pytest --quiet --numprocesses auto --dist loadfile

lint: $(VENV)/.all
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

models: $(VENV)/.all
	$(BIN)/python -m acronymist.training.shipped $(DATA)

stale-models: $(VENV)/.all
	$(BIN)/python -m acronymist.training.shipped $(DATA) --stale

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.base: $(BUILD_INPUTS) | $(BIN)/python
	find src -name '*.so' -delete
	$(INSTALL) --editable .
	touch $@

$(VENV)/.all: $(BUILD_INPUTS) | $(BIN)/python
	find src -name '*.so' -delete
	$(INSTALL) --editable ".[dev]"
	touch $@ $(VENV)/.base
