PYTHON ?= python3
BIN := .venv/bin

.PHONY: install run test lint

install: .venv/installed

# constraints.txt pins every version; pip installs only what this platform needs of it.
.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

run: install
	test -f starter/study.toml || $(BIN)/idiometry init starter
	$(BIN)/idiometry run starter

test: install
	$(BIN)/pytest

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/sqlfluff lint models_sql
