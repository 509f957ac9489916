# Each target makes the virtual environment that it needs.
PYTHON ?= python3
BIN := $(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: demo test lint

demo: .venv-demo/installed
	.venv-demo/$(BIN)/shapeseek demo

# Three processes keep two cores busy while one waits for a browser, if idle threads do not spin.
test: export OMP_WAIT_POLICY = PASSIVE
test: .venv/installed
	.venv/$(BIN)/python -m pytest --numprocesses 3 --dist loadfile

lint: .venv/installed
	.venv/$(BIN)/ruff check .
	.venv/$(BIN)/ruff format --check .
	.venv/$(BIN)/mypy
	.venv/$(BIN)/lint-imports

.venv-demo/installed: pyproject.toml
	$(PYTHON) -m venv .venv-demo
	.venv-demo/$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	.venv/$(BIN)/python -m pip install --quiet --editable ".[dev,train,ray]"
	touch $@
