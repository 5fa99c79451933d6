PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint docs demo-cache

# Arguments go in ARGS, as in: make run ARGS="my-contest --port 8000"
run: .venv/.run
	$(BIN)/jinbang serve $(ARGS)

test: .venv/.dev
	$(BIN)/pytest --numprocesses 2 --dist loadgroup --no-loadscope-reorder $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Rewrites docs/reference/ from the declarations in the source.
docs: .venv/.run
	$(BIN)/python -m docs.generator

# Recomputes the demo's BERTScore and BARTScore values with the real models.
demo-cache: .venv/.run
	$(BIN)/python -m examples.item_cache

# requirements.txt goes first, because it alone caps torch.
.venv/.run: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Jinbang needs Python 3.11 or newer. Name one with: make PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install -r requirements.txt
	$(BIN)/pip install -e .
	touch $@

.venv/.dev: .venv/.run
	$(BIN)/pip install -e ".[dev]"
	touch $@
