# Every target does its own set-up. It needs only Python 3.11 or later, and make.
PYTHON ?= python3
UV := .tools/bin/uv
RUN := $(UV) run --locked

.PHONY: run test check bench screenshots package

run: $(UV)
	@$(PYTHON) packaging/system.py window
	$(RUN) timekeeper $(ARGS)

test: $(UV)
	@$(PYTHON) packaging/system.py tests
	$(RUN) pytest $(ARGS)

check: $(UV)
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) lint-imports

bench: $(UV)
	@$(PYTHON) packaging/system.py tests
	$(RUN) python -m tests.benchmarks $(ARGS)

screenshots: $(UV)
	@$(PYTHON) packaging/system.py tests
	$(RUN) python -m tests.screenshots

package: $(UV)
	@$(PYTHON) packaging/system.py package
	$(RUN) --group package python packaging/freeze.py

$(UV):
	@$(PYTHON) packaging/system.py venv
	$(PYTHON) -m venv .tools
	.tools/bin/python -m pip install --quiet --disable-pip-version-check uv
