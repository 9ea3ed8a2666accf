PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test model-test lock

demo: .venv/installed
	$(BIN)/titlechain examine src/titlechain/examples/cedar-draw.csv
	$(BIN)/titlechain examine src/titlechain/examples/alder-street.pdf

test: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m evals.browser
	$(BIN)/titlechain clauses --fetch
	$(BIN)/pytest

.venv/installed: pyproject.toml requirements.lock
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --require-hashes -r requirements.lock
	$(BIN)/python -m pip install --quiet --no-deps --no-build-isolation --editable .
	touch $@

# Needs llama-server, or micromamba to install it. Downloads a model of 270 MB.
model-test: .venv/installed
	$(BIN)/python -m evals.llama build/llama

# Needs uv.
lock:
	uv pip compile pyproject.toml --extra dev --extra ocr --extra cluster --universal --python-version 3.11 \
		--generate-hashes --no-header --no-annotate --quiet --output-file requirements.lock
