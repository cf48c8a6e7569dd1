SHELL := bash
PYTHON ?= python3.11
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --constraint constraints.txt --editable
SAMPLE := $(CURDIR)/tests/promises/format-1

.PHONY: demo test lint wheel

demo: .venv/demo
	$(BIN)/extabs run

test: .venv/dev
	$(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder $(PYTEST_ARGS)

# mypy and import-linter cannot follow `package-dir`, so they read the source as it is installed.
lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	rm -rf build/source && mkdir -p build/source
	cp -rp api build/source/extabs && cp -rp extabs_core build/source
	cp -rp cli deployments flows tasks build/source/extabs
	cd build/source && ../../$(BIN)/mypy --config-file ../../pyproject.toml \
		--cache-dir ../../.mypy_cache extabs extabs_core
	cd build/source && ../../$(BIN)/lint-imports --config ../../pyproject.toml --no-cache

.venv/demo .venv/dev: pyproject.toml constraints.txt
	test -d .venv || $(PYTHON) -m venv .venv
	$(INSTALL) '.[$(@F)]'
	touch $@

# A package that pyproject.toml does not list is silently left out, so run what was built,
# beside a `tasks` and a `flows` of the user's own.
wheel: .venv/dev
	rm -rf build/wheel build/lib
	$(BIN)/pip install --quiet --no-deps --target build/wheel .
	diff <(git ls-files api cli deployments flows tasks extabs_core | wc -l) \
		<(find build/wheel/extabs build/wheel/extabs_core -type f ! -name '*.pyc' | wc -l)
	mkdir -p build/wheel/user/flows && cd build/wheel/user && export PYTHONPATH=.:.. && \
		echo 'raise SystemExit("A module of the user was imported.")' | tee flows/__init__.py >tasks.py && \
		../bin/extabs run $(SAMPLE)/papers.jsonl --set split.validation_share=0.4 >/dev/null && \
		../bin/extabs summarize $(SAMPLE)/new.jsonl
