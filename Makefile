PYTHON ?= python3
BIN := .venv/bin
# The plain editable mode needs no import hook, which would slow every start.
INSTALL := $(BIN)/pip install --quiet --config-settings editable_mode=compat --editable
CORE := $(wildcard interp/*.* interp/*/*) $(wildcard irdlvm/*/instructions.py) setup.py pyproject.toml

.PHONY: build example test test-cpp lint sanitize bench

# The packs follow the stock dialects and their compilers. Stale ones are not used.
build: .venv/built
	$(BIN)/python -m irdlvm.context.packing

example: build
	$(BIN)/irdlvm verify --irdl-file examples/cmath/cmath.irdl.mlir examples/cmath/conorm.mlir
	@echo "examples/cmath/conorm.mlir is valid"

test: .venv/tools build
	PATH="$(abspath $(BIN)):$$PATH" $(BIN)/python -m pytest -q -n auto

test-cpp: .venv/tools build
	PATH="$(abspath $(BIN)):$$PATH" $(BIN)/python -m pytest -q -n auto -m cpp tests/export

lint: .venv/tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PATH="$(abspath $(BIN)):$$PATH" cython-lint interp/*.pyx interp/*/*.pyx
	$(BIN)/mypy
	$(BIN)/lint-imports

sanitize: .venv/tools
	PYTHON=$(abspath $(BIN))/python fuzz/sanitize

bench: .venv/tools build
	$(BIN)/python bench/run.py

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

# An editable install does not rebuild the core by itself.
.venv/built: $(CORE) | .venv/pyvenv.cfg
	$(INSTALL) .
	$(BIN)/python -m compileall -q irdlvm
	touch $@

.venv/tools: $(CORE) | .venv/pyvenv.cfg
	$(INSTALL) ".[test,lint,bench]"
	$(BIN)/python -m compileall -q irdlvm
	touch $@ .venv/built
