PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test labs benchmark

# Opens the checkout's own notebooks. Pass JupyterLab's options as ARGS="--port=8890".
play: .venv/play-ready
	$(BIN)/jupyter lab --LabApp.default_url=/lab/tree/notebooks/00_play.ipynb $(ARGS)

test: .venv/test-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest $(ARGS)

# Makes notebooks/exercises from notebooks/solutions.
labs: .venv/test-ready
	$(BIN)/python -m tools.release_labs

benchmark: .venv/test-ready
	$(BIN)/python -m benchmarks.clicks

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/play-ready: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --editable .
	touch $@

.venv/test-ready: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --editable ".[test]"
	touch $@ .venv/play-ready
