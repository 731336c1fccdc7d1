# `make demo` and `make test` set up .venv first. PYTHON picks the interpreter; by default the best one installed.
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL ?= $(BIN)/python -m pip install

.PHONY: demo test lint bench pictures

demo: $(VENV)/.installed
	$(BIN)/ecakit demo

test: $(VENV)/.installed-dev tests/js/node_modules
	$(BIN)/pytest -n auto --dist worksteal --durations 10

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.installed benchmarks/node_modules
	$(BIN)/python benchmarks/speed.py

pictures: $(VENV)/.installed-dev
	$(BIN)/python docs/pictures/make_gallery.py
	$(BIN)/python docs/pictures/make_thumbnails.py
	$(BIN)/python docs/pictures/make_pictures.py
	$(BIN)/python docs/pictures/make_cast.py

$(BIN)/python:
	python="$(PYTHON)"; [ -n "$$python" ] || python=$$(sh .ci/find-python 3.12 3.13 3.11 3.14) && "$$python" -m venv $(VENV)

# CI installs with it, in a fraction of pip's time.
$(BIN)/uv: | $(BIN)/python
	$(BIN)/python -m pip install --quiet --quiet uv

$(VENV)/.installed: pyproject.toml | $(BIN)/python
	$(INSTALL) --quiet --editable ".[panda3d,video,piper,server]"
	touch $@

$(VENV)/.installed-dev: pyproject.toml | $(BIN)/python
	$(INSTALL) --quiet --editable ".[dev]"
	touch $@ $(VENV)/.installed

# The readers that check exported files. Without npm their tests are skipped, except in CI.
tests/js/node_modules: tests/js/package.json
	if command -v npm >/dev/null; then cd tests/js && npm install --no-package-lock --no-audit --no-fund --ignore-scripts && touch node_modules; fi

benchmarks/node_modules: benchmarks/package.json
	cd benchmarks && npm install --no-package-lock --no-audit --no-fund --ignore-scripts && touch node_modules
