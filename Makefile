PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint engines docs bench ecosystem

demo: .venv/installed
	$(BIN)/stackmend diff golden/tf-data-source-locals/example/before
	$(BIN)/stackmend diff golden/pulumi-iam-delete-before-replace/example/before

# The tests of one file run on one worker, so a costly fixture is built once.
test: .venv/installed-dev
	$(BIN)/pytest --numprocesses auto --dist loadfile $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python tests/support/import_circles.py

engines:
	$(PYTHON) tests/support/install_engines.py $(ONLY)

docs: .venv/installed
	$(BIN)/python -m tests.support.rule_pages docs/rules

bench: .venv/installed
	$(BIN)/python -m benchmarks $(FOLDER)

ecosystem: .venv/installed
	$(BIN)/python -m benchmarks.ecosystem $(FOLDER) $(ARGS)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch .venv/installed $@
