PYTHON ?= python3
EXERCISE ?= buzzbingo
SAMPLE = reference/$(EXERCISE)/solution.py
FILE ?= $(SAMPLE)
REPORT ?= build/rapport.html
PYTEST ?= -n auto --dist loadfile --no-loadscope-reorder
BIN = .venv/bin

# The tests start hundreds of Pythons, which would each compile what they import.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: grade test test-conda test-newest test-wine lint bench pictures lock editor check-editor

# A wrong submission (status 1) is a grading that succeeded.
grade: .venv/core
	@$(BIN)/judge grade "$(EXERCISE)" "$(FILE)" --html "$(REPORT)" || test $$? -eq 1

test: .venv/dev
	$(BIN)/pytest $(PYTEST)

# These two need micromamba. conda-forge builds Python against an old C library, so it lacks some calls.
CONDA_PYTHON ?= 3.15
CONDA = build/conda-$(CONDA_PYTHON)
test-conda: $(CONDA)/installed
	$(CONDA)/venv/bin/python -m judge doctor
	$(CONDA)/venv/bin/python -m judge grade "$(EXERCISE)" "$(SAMPLE)"
	$(CONDA)/venv/bin/python -m pytest tests/sandbox tests/execution/test_limits.py

test-newest: $(CONDA)/installed
	$(CONDA)/venv/bin/python -m pytest $(PYTEST)

$(CONDA)/installed: requirements/dev.txt pyproject.toml
	rm -rf $(CONDA)
	micromamba create --quiet --yes --prefix "$(CURDIR)/$(CONDA)" -c conda-forge python=$(CONDA_PYTHON)
	$(CONDA)/bin/python -m venv $(CONDA)/venv
	$(CONDA)/venv/bin/python -m pip install --quiet --no-compile -r requirements/dev.txt
	$(CONDA)/venv/bin/python -m pip install --quiet --no-deps --editable .
	@touch $@

# The tests that CI runs on Windows and macOS, here with Windows' Python. See the script for its needs.
test-wine: .venv/dev
	$(BIN)/mypy --config-file tests/systems/mypy.ini --platform win32 --cache-dir build/mypy/win32
	$(BIN)/mypy --config-file tests/systems/mypy.ini --platform darwin --cache-dir build/mypy/darwin
	tests/systems/wine.sh tests/systems tests/sandbox/test_wasm.py

# The screenshots in the manual. Needs Chromium.
pictures: .venv/dev
	JUDGE_PICTURES=docs/images $(BIN)/pytest tests/docs/test_guide.py

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/dev build/peers/installed
	$(BIN)/python -m benchmarks.speed --peers build/peers/bin $(BENCH)

# Apart from ours, so that pytest is measured without our plugins.
build/peers/installed: requirements/peers.txt
	$(PYTHON) -m venv build/peers
	build/peers/bin/python -m pip install --quiet -r $<
	@touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/core .venv/dev: .venv/%: requirements/%.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r $<
	$(BIN)/python -m pip install --quiet --no-deps --editable .
	$(BIN)/python -m compileall -q judge
	@touch $@

# These need Node. The bundle is committed, so installing the judge does not.
STATIC = judge/service/web/static
editor: editor/node_modules/.package-lock.json
	cd editor && node build.js ../$(STATIC)

check-editor: editor/node_modules/.package-lock.json
	cd editor && node build.js ../build/editor
	cmp build/editor/editor.js $(STATIC)/editor.js
	cmp build/editor/editor-licenses.txt $(STATIC)/editor-licenses.txt

editor/node_modules/.package-lock.json: editor/package.json editor/package-lock.json
	cd editor && npm ci

# Needs uv.
LOCK = uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate pyproject.toml
lock:
	$(LOCK) --all-extras --group dev -o requirements/dev.txt
	$(LOCK) --constraint requirements/dev.txt -o requirements/core.txt
