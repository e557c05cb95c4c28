PYTHON ?= python3
BIN := .venv/bin
PYTEST := -m pytest --numprocesses=auto --dist=loadfile --no-loadscope-reorder
NO_BROWSER := --ignore=tests/browser --ignore=tests/hosts

# Many containers set this. Each of the tests' kernels would then compile the package again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play site lint quick test test-hosts test-on test-wine labs benchmark

# Opens the checkout's own notebooks. Pass JupyterLab's options as ARGS="--port=8890".
play: .venv/play-ready
	$(BIN)/jupyter lab --LabApp.default_url=/lab/tree/notebooks/00_play.ipynb $(ARGS)

# Builds the same notebooks as a static site, and serves it. ARGS go to the command `site`.
site: .venv/site-ready
	$(BIN)/minesweeper-widget site notebooks -o site $(ARGS)
	$(BIN)/python -m http.server --bind 127.0.0.1 --directory site

lint: .venv/test-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

quick: lint
	$(BIN)/python $(PYTEST) $(NO_BROWSER) -m "not slow" $(ARGS)

test: lint
	$(BIN)/python $(PYTEST) --ignore=tests/hosts $(ARGS)

# Every host but JupyterLab, and every browser but Chromium. .ci/run lists the programs that they need.
test-hosts: .venv/hosts-ready
	$(BIN)/python $(PYTEST) tests/hosts $(ARGS)

# Most of the tests that need no browser, on another Python: make test-on PYTHON=python3.10
test-on: OTHER = .venv/on-$(shell $(PYTHON) -c "import platform; print(platform.python_version())")
test-on:
	$(PYTHON) -m venv $(OTHER)
	$(OTHER)/bin/python -m pip install --quiet --editable . hypothesis pytest pytest-xdist
	$(OTHER)/bin/python $(PYTEST) $(NO_BROWSER) -m "not one_python" $(ARGS)

# The tests that need no browser, on Windows Python under Wine. CI does not run this.
test-wine:
	tests/wine.sh $(NO_BROWSER) $(ARGS)

# Makes notebooks/exercises from notebooks/solutions.
labs: .venv/play-ready
	$(BIN)/python -m minesweeper_widget.publishing.student_copy

# Run some alone with, for example, ONLY=solving. The site and the classroom need npm.
ONLY ?= clicks lessons memory places project whole_games solving marking gradebook site classroom
benchmark: .venv/benchmark-ready
	for name in $(ONLY); do $(BIN)/python -m benchmarks.$$name || exit; done

$(BIN)/python:
	$(PYTHON) -m venv .venv

# Each of these is a mark that the project is installed, with some extras.
.PRECIOUS: .venv/%-ready
.venv/site-ready: EXTRAS = [site]
.venv/test-ready: EXTRAS = [test]
.venv/hosts-ready: EXTRAS = [test,hosts,site]
.venv/benchmark-ready: EXTRAS = [test,benchmark,site]
# Even an editable install copies the JupyterLab extension, so a change to that installs again.
.venv/%-ready: pyproject.toml $(shell find minesweeper_widget/labextension -type f) | $(BIN)/python
	$(BIN)/python -m pip install --editable ".$(EXTRAS)"
	touch $@ .venv/play-ready
