PYTHON ?= python3
BIN := .venv/bin
# Tests start Python hundreds of times, so it must keep its bytecode.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/python -m pytest --dist worksteal

.PHONY: build serve test test-slow lint generated bench

build: .venv/.build
	$(BIN)/harness build

serve: build
	$(BIN)/harness serve

test: .venv/.test
	$(PYTEST) --numprocesses auto --maxprocesses 4 -m "not slow"

# These spend much of their time waiting for browsers and servers, so three keep two cores busy.
test-slow: .venv/.test
	$(PYTEST) --numprocesses 3 -m slow

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

generated: .venv/.build
	$(BIN)/python -m tools.write_generated

bench: .venv/.dev
	$(BIN)/python -m benchmarks.build
	$(BIN)/python -m benchmarks.editions
	$(BIN)/python -m benchmarks.library
	$(BIN)/python -m benchmarks.serving
	$(BIN)/python -m benchmarks.search
	$(BIN)/python -m benchmarks.quote
	$(BIN)/python -m benchmarks.study
	$(BIN)/python -m benchmarks.pages
	$(BIN)/python -m benchmarks.linker
	$(BIN)/python -m benchmarks.beside_a_release

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.build: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/.test .venv/.dev: .venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	@touch $@ .venv/.test .venv/.build
