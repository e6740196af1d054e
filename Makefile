# Each target first sets up what it needs, in .venv.
PYTHON ?= python3
BIN := .venv/bin
KERNEL := pyproject.toml setup.py $(wildcard src/*.pyx src/*.pxi)

.PHONY: run test lint bench corners fuzz installs clean

run: .venv/has-kernel
	$(BIN)/hanoi-c solve 20 -o moves.txt
	@tail -n 2 moves.txt

test: .venv/has-kernel .venv/has-test
	$(BIN)/python -m pytest

lint: .venv/has-kernel .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PATH="$(BIN):$$PATH" cython-lint src/*.pyx src/*.pxi
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest --mypy-config-file pyproject.toml hanoi_c._kernel._core

bench corners:
	$(PYTHON) -m venv --clear build/bench
	HANOI_C_BACKEND=c build/bench/bin/pip install --quiet ".[arrow,zstd]" matplotlib numpy pandas
	build/bench/bin/python benchmarks/$(if $(filter bench,$@),run,corners).py $(ARGS)

fuzz: .venv/has-kernel .venv/has-lint
	$(BIN)/python tests/fuzz.py $(ARGS)

installs:
	PYTHON=$(PYTHON) bash .ci/installs

clean:
	rm -rf .venv build dist moves.txt src/*.c hanoi_c/_kernel/*.so *.egg-info

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/has-kernel: $(KERNEL) | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/has-%: pyproject.toml | .venv/has-kernel
	$(BIN)/pip install --quiet --editable '.[$*]'
	@touch $@
