# Every target sets up what it needs. Python 3.11 or later is the one thing to bring.
PYTHON ?= python3
VENV ?= .venv
export PATH := $(abspath $(VENV))/bin:$(PATH)
export NO_MKDOCS_2_WARNING := 1
# How many projects the privacy properties generate. CI asks for more.
export PROMISE_SEEDS ?= 4
# Neighbouring tests stay in one process, and so share their built sites and their browser.
PYTEST = $(VENV)/bin/pytest -n auto --dist worksteal
# The folders whose tests start browsers, servers and whole builds. `make quick` leaves them out.
SLOW = browser cli promise publish

.PHONY: site serve test quick lint bench catalogs clean bytecode

site: $(VENV)/.runtime
	$(VENV)/bin/knowsite build

serve: $(VENV)/.runtime
	$(VENV)/bin/knowsite serve

test: $(VENV)/.tools bytecode
	SARIF_SCHEMA=$(abspath $(VENV))/tools/sarif.json $(PYTEST) $(ARGS)

quick: $(VENV)/.development bytecode
	$(PYTEST) $(addprefix --ignore=tests/,$(SLOW)) $(ARGS)

lint: $(VENV)/.tools node_modules/.package-lock.json
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy
	$(VENV)/bin/lint-imports
	npm run lint

bench: $(VENV)/.development bytecode
	$(VENV)/bin/python tests/bench/run.py $(ARGS)

# `make catalogs ARGS=it` starts a new language too.
catalogs: $(VENV)/.runtime
	$(VENV)/bin/python -m knowsite.locales.update $(ARGS)

# As pip does for an installed package. Where Python may not write bytecode, each command that a
# test starts would compile the package again.
bytecode: | $(VENV)/bin/python
	$(VENV)/bin/python -m compileall -q generator

clean:
	rm -rf site $(VENV) node_modules .bench

$(VENV)/bin/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.runtime: pyproject.toml | $(VENV)/bin/python
	$(VENV)/bin/python -m pip install --quiet --disable-pip-version-check --editable .
	touch $@

$(VENV)/.development: pyproject.toml | $(VENV)/bin/python
	$(VENV)/bin/python -m pip install --quiet --disable-pip-version-check --editable '.[dev,semantic]'
	touch $@ $(VENV)/.runtime

$(VENV)/.tools: .ci/install-tools $(VENV)/.development
	bash .ci/install-tools $(VENV)
	touch $@

node_modules/.package-lock.json: package-lock.json | $(VENV)/.tools
	npm ci --no-audit --no-fund
