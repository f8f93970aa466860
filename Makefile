PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test floors lint engines docs notices bench ecosystem

demo: .venv/installed
	$(BIN)/stackmend diff golden/tf-data-source-locals/example/before
	$(BIN)/stackmend diff golden/pulumi-iam-delete-before-replace/example/before
	$(BIN)/stackmend diff golden/pulumi-iam-delete-before-replace/example-ts/before

# The tests of one file run on one worker, so a costly fixture is built once.
test: .venv/installed-dev
	$(BIN)/pytest --numprocesses auto --dist loadfile $(ARGS)

# Each dependency is used by one of these at least.
FLOOR_TESTS := tests/test_released.py tests/test_golden.py tests/commands tests/report tests/hcl \
	tests/engine/test_settings.py tests/engine/test_real_files.py tests/catalogue/test_loading.py \
	tests/pulumi/test_formatting.py tests/bot/test_client.py tests/verify/test_coverage.py \
	tests/verify/test_modules.py

floors: .venv-floors/installed
	.venv-floors/bin/pytest --numprocesses auto -m "not engines" $(FLOOR_TESTS) $(ARGS)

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

notices: .venv/installed
	$(PYTHON) tests/support/install_engines.py terraform-1.15.5
	$(BIN)/python -m tools.notices $(ONLY)

bench: .venv/installed
	$(BIN)/python -m benchmarks $(FOLDER)

ecosystem: .venv/installed
	$(BIN)/python -m benchmarks.ecosystem $(FOLDER) $(ARGS)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv-floors/installed: pyproject.toml .ci/floors.py
	$(PYTHON) -m venv --clear .venv-floors
	$(PYTHON) .ci/floors.py > .venv-floors/constraints.txt
	.venv-floors/bin/pip install --quiet --constraint .venv-floors/constraints.txt \
		--editable . hypothesis markdown-it-py pytest pytest-xdist
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch .venv/installed $@
