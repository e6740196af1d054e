# Each target first sets up what it needs, in .venv.
PYTHON ?= python3
VENV ?= .venv
EXTRA ?= test
BIN := $(VENV)/bin
KERNEL := pyproject.toml setup.py $(wildcard src/*.pyx src/*.pxi)

.PHONY: run test lint bench cliffs corners surveys fuzz installs pythons clean

run: $(VENV)/has-kernel
	$(BIN)/hanoi-c solve 20 -o moves.txt
	@tail -n 2 moves.txt

test: $(VENV)/has-kernel $(VENV)/has-$(EXTRA)
	$(BIN)/python -m pytest $(ARGS)

lint: $(VENV)/has-kernel $(VENV)/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PATH="$(BIN):$$PATH" cython-lint src/*.pyx src/*.pxi
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest --mypy-config-file pyproject.toml hanoi_c._kernel._core

bench cliffs corners surveys:
	$(PYTHON) -m venv --clear build/bench
	HANOI_C_BACKEND=c build/bench/bin/pip install --quiet ".[arrow,zstd]" duckdb matplotlib numpy pandas polars
	build/bench/bin/python benchmarks/$(if $(filter bench,$@),run,$@).py $(ARGS)

fuzz: $(VENV)/has-kernel $(VENV)/has-lint
	$(BIN)/python tests/fuzz.py $(ARGS)

installs:
	PYTHON=$(PYTHON) bash .ci/installs

pythons:
	bash .ci/pythons $(ARGS)

clean:
	rm -rf .venv build dist moves.txt src/*.c hanoi_c/_kernel/*.so *.egg-info

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/has-kernel: $(KERNEL) | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	@touch $@

$(VENV)/has-%: pyproject.toml | $(VENV)/has-kernel
	$(BIN)/pip install --quiet --editable '.[$*]'
	@touch $@
