PYTHON ?= python3
BIN := .venv/bin

.PHONY: play serve test lint bench picture

play: .venv/.play
	$(BIN)/cardc $(ARGS)

serve: .venv/.play
	$(BIN)/cardd $(ARGS)

test: .venv/.test
	$(BIN)/pytest -n auto --dist worksteal $(ARGS)

lint: .venv/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# `make bench ONLY="frames tape"` runs just those, and FULL=1 their long forms.
bench: .venv/.test
	$(BIN)/python -m tests.bench $(ONLY)

picture: .venv/.play
	$(BIN)/cardc tape picture docs/table.tape docs/table.png

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.play: setup.cfg | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/.test: setup.cfg | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[test]'
	touch $@ .venv/.play
