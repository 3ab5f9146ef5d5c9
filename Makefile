PYTHON ?= python3
BIN = .venv/bin
INSTALL = -m pip install --quiet --disable-pip-version-check
LOCK = uv pip compile --quiet --universal --python-version 3.15 --generate-hashes --upgrade

.PHONY: run test lint bench trial lock static browser

run: static
	$(BIN)/python -m blackjack_site.serve $(ARGS)

test: .venv/testing browser
	$(BIN)/python -m pytest $(ARGS)

lint: .venv/testing
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

bench: .venv/testing static
	$(BIN)/python -m tests.benchmarks $(ARGS)

trial: .venv-trial/ready .venv/testing static
	.venv-trial/bin/python -m tests.load $(ARGS)

lock:
	$(LOCK) pyproject.toml --extra postgres -o requirements.lock
	$(LOCK) pyproject.toml --extra postgres -c requirements.lock --group test -o tests/requirements.lock
	$(LOCK) --group load -o tests/load/requirements.lock

# Uses the system's Chromium, or installs Debian's (as root) or Playwright's. With none, the browser
# tests fail with installation instructions.
browser: .venv/testing
	@command -v chromium || command -v chromium-browser || command -v google-chrome \
		|| (apt-get update -qq && apt-get install -qq -y chromium) >/dev/null 2>&1 \
		|| $(BIN)/playwright install chromium || true

static: .venv/ready
	$(BIN)/python manage.py collectstatic --clear --no-input --verbosity 0

.venv/ready: requirements.lock
	$(PYTHON) -m venv .venv
	$(BIN)/python $(INSTALL) --require-hashes -r $<
	touch $@

.venv/testing: tests/requirements.lock .venv/ready
	$(BIN)/python $(INSTALL) --require-hashes -r $<
	touch $@

# Locust patches the standard library when pytest loads it, so it has an environment of its own.
.venv-trial/ready: tests/load/requirements.lock
	$(PYTHON) -m venv .venv-trial
	.venv-trial/bin/python $(INSTALL) --require-hashes -r $<
	touch $@
