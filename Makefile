SHELL := bash
PYTHON ?= python3.11
VENV := .venv
VERSIONS := constraints.txt
BIN := $(VENV)/bin
OLDEST := build/oldest.txt
SAMPLE := $(CURDIR)/tests/promises/format-1

.PHONY: demo test test-oldest lint wheel

demo: $(VENV)/demo
	$(BIN)/extabs run

test: $(VENV)/dev
	$(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder $(PYTEST_ARGS)

test-oldest: $(OLDEST)
	$(MAKE) test VENV=build/oldest VERSIONS=$(OLDEST)

# mypy and import-linter cannot follow `package-dir`, so they read the source as it is installed.
lint: $(VENV)/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	rm -rf build/source && mkdir -p build/source
	cp -rp api build/source/extabs && cp -rp extabs_core build/source
	cp -rp cli deployments flows tasks build/source/extabs
	cd build/source && ../../$(BIN)/mypy --config-file ../../pyproject.toml \
		--cache-dir ../../.mypy_cache extabs extabs_core
	cd build/source && ../../$(BIN)/lint-imports --config ../../pyproject.toml --no-cache

# A package that pyproject.toml does not list is silently left out, so count the wheel's files. Then
# run it with no extra, on the oldest libraries, beside a `tasks` and a `flows` of the user's own.
wheel: $(OLDEST)
	rm -rf build/wheel build/lib
	$(PYTHON) -m venv build/wheel
	build/wheel/bin/pip wheel --quiet --no-deps --wheel-dir build/wheel .
	diff <(git ls-files api cli deployments flows tasks extabs_core | wc -l) \
		<($(PYTHON) -m zipfile --list build/wheel/*.whl | grep -cE '^extabs(_core)?/')
	build/wheel/bin/pip install --quiet --no-compile --constraint $(OLDEST) build/wheel/*.whl
	mkdir -p build/wheel/user/flows && cd build/wheel/user && export PYTHONPATH=. && \
		echo 'raise SystemExit("A module of the user was imported.")' | tee flows/__init__.py >tasks.py && \
		../bin/extabs run $(SAMPLE)/papers.jsonl --set split.validation_share=0.4 >/dev/null && \
		../bin/extabs summarize $(SAMPLE)/new.jsonl

$(VENV)/demo $(VENV)/dev: pyproject.toml $(VERSIONS)
	test -d $(VENV) || $(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --constraint $(VERSIONS) --editable '.[$(@F)]'
	touch $@

# Each lower bound, as an exact version.
$(OLDEST): pyproject.toml
	mkdir -p $(@D)
	grep -oE '[a-z0-9-]+>=[0-9][0-9a-z.]*' $< | sed 's/>=/==/' > $@
