ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN = Scripts
else
PYTHON ?= python3
BIN = bin
endif

# An editable install needs the symlinks in src/. A clone without them gets a copy, made anew after each change.
ifeq ($(wildcard src/pinochle_rules/core/__init__.py),)
COPIED = $(shell find src core variants plugins examples/tables -type f)
else
EDITABLE = --editable
endif

.PHONY: demo test test-slow conformance versions check docs bench clean
.PRECIOUS: .venv-%/installed

# The tests start many processes, and each would compile the package anew.
unexport PYTHONDONTWRITEBYTECODE

EXTRAS_test = [dev]
EXTRAS_docs = [docs]
EXTRAS_bench = [bench]
DOCS_VENV ?= .venv-docs
PYTEST = .venv-test/$(BIN)/pytest -q -rfEs -n auto --maxprocesses 8 --dist worksteal

demo: .venv-demo/installed
	@.venv-demo/$(BIN)/pinochle demo $(ARGS)

test: .venv-test/installed
	$(PYTEST) -m "not slow" $(ARGS)

test-slow: .venv-test/installed
	$(PYTEST) -m slow $(ARGS)

conformance: .venv-test/installed
	HYPOTHESIS_PROFILE=thorough .venv-test/$(BIN)/pytest -q -n auto tests/conformance --all-tables $(ARGS)

versions:
	tools/versions.sh python3.11 python3.12 python3.13 python3.14 lowest

check: .venv-test/installed node_modules/installed
	.venv-test/$(BIN)/ruff check .
	.venv-test/$(BIN)/ruff format --check .
	.venv-test/$(BIN)/mypy
	.venv-test/$(BIN)/lint-imports
	node_modules/.bin/eslint --max-warnings 0

docs: $(DOCS_VENV)/installed
	$(DOCS_VENV)/$(BIN)/python tools/reference.py
	$(DOCS_VENV)/$(BIN)/mkdocs build --strict
	@echo "To read and search it: $(PYTHON) -m http.server --bind 127.0.0.1 --directory site 8001"

bench: .venv-bench/installed
	@.venv-bench/$(BIN)/python benchmarks $(ARGS)

clean:
	rm -rf .venv-demo .venv-test .venv-docs .venv-bench node_modules site

node_modules/installed: package.json
	npm install --no-package-lock --no-audit --no-fund --loglevel error
	@touch $@

.venv-%/installed: pyproject.toml $(COPIED)
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("This needs Python 3.11 or later. Name one, as in: make $* PYTHON=python3.12")'
	$(PYTHON) -m venv .venv-$*
	.venv-$*/$(BIN)/pip install --quiet --disable-pip-version-check --no-compile $(EDITABLE) '.$(EXTRAS_$*)'
	@touch $@
