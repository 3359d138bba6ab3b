PYTHON ?= python3
BIN := .venv/bin
PLAYERS ?= 20000
PYTEST := $(BIN)/pytest --quiet --numprocesses auto --dist loadfile --no-loadscope-reorder

.PHONY: install demo test test-long check bench pins

install: .venv/installed

# uv installs in a fraction of pip's time. Compiling ahead keeps the first command quick.
.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode --constraint constraints.txt --editable .
	$(BIN)/python -m compileall -q rulesets registry tournaments awards office portal
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode --constraint constraints.txt --editable '.[dev]'
	touch $@

demo: install
	$(BIN)/masterpoints demo

test: .venv/installed-dev
	$(PYTEST) -m 'not long' $(TESTS)

test-long: .venv/installed-dev
	$(PYTEST) -m long $(TESTS)

check: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks --players $(PLAYERS) $(SUBJECTS)

pins: install
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --extra dev --no-header --no-annotate \
		--output-file constraints.txt pyproject.toml
