# Tests, linters and benchmarks. Each folder's build.mk adds its own rules.
TEST_PACKAGES := check pkg-config

PYTHON := python$(file <.python-version)
VENV := $(TOOLS)/venv-$(PYTHON)
VENV_READY := $(VENV)/ready-$(firstword $(shell cksum tests/requirements.txt))
PYTEST = MUTASTIC_TOOLS=$(TOOLS) MAKEFLAGS= $(VENV)/bin/pytest -q -c tests/pytest.ini

.PHONY: test test-quick test-e2e test-cases e2e-inputs
test: test-unit test-e2e ## Run every test

test-quick: test-plain e2e-inputs ## Run the tests for every day: no sanitizers, and none marked slow
	@$(PYTEST) tests/e2e -m 'not slow' $(ARGS)

E2E ?= *
test-e2e: e2e-inputs ## Run the end-to-end tests; E2E=glob picks test_glob.py, and ARGS go to pytest
	@$(PYTEST) $(wildcard $(E2E:%=tests/e2e/test_%.py)) $(ARGS)

test-cases: e2e-inputs ## Run the cases with known answers; CASES=globs picks them, and CASE_OPTIONS go to mutastic
	@$(PYTEST) tests/e2e/test_cases.py $(CASES:%='--case=%') $(CASE_OPTIONS:%='--case-option=%') $(ARGS)

# A test that needs more than `make` builds makes this depend on it.
e2e-inputs: all $(VENV_READY)

$(B)/ready/test: | $(B)/ready/build
	@.ci/setup $(TEST_PACKAGES)
	@touch $@

$(VENV_READY): | $(B)/ready/test
	@echo "Installing tests/requirements.txt into $(VENV)"
	@$(PYTHON) -m venv $(VENV)
	@$(VENV)/bin/pip install -q --disable-pip-version-check -r tests/requirements.txt
	@touch $@

# $(call need_micromamba,WHAT)
need_micromamba = command -v micromamba >/dev/null || \
    { echo "Installing $(1) needs micromamba on the PATH. https://mamba.readthedocs.io says how to get it." >&2; false; }

include $(wildcard tests/*/build.mk)
