PYTHON ?= python3
BIN := .venv/bin

.PHONY: lab update figures site test lint notebooks references bench release-check pins

lab: .venv/lab-installed ## Open your own copy of the chapters in JupyterLab
	$(BIN)/regkit lab -- $(JUPYTER_ARGS)

update: .venv/lab-installed ## Bring your copy up to date, and keep your work
	$(BIN)/regkit update

figures: .venv/lab-installed ## Save every figure: make figures ARGS="--style slides"
	$(BIN)/regkit figures $(ARGS)

site: .venv/dev-installed ## Write the chapters as static pages: make site BINDER=gh/OWNER/REPO/HEAD
	$(BIN)/python -m scripts.site --binder '$(BINDER)'

test: .venv/dev-installed ## Run every test, the notebooks included
	$(BIN)/pytest -n auto --maxprocesses 4

lint: .venv/dev-installed ## Check style, types and the import rules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	@# Pictures ask a fit for what they need, and do not reach into its parts.
	! grep -rnE '\.(qr|design)\b' regkit/plot regkit/explore --include='*.py'

notebooks: .venv/dev-installed ## Regenerate the notebooks, or some: make notebooks ONLY=07
	$(BIN)/python -m scripts.chapters $(ONLY)

references: ## Have R write the tests' expected values again
	for script in $(filter-out %/common.R,$(wildcard tests/reference/*.R)); do \
		LC_ALL=C.UTF-8 Rscript $$script || exit; done

bench: .venv/dev-installed ## Time regkit beside its peers, or one group: make bench ONLY=drag
	$(BIN)/python -m benchmarks $(ONLY)

release-check: .venv/dev-installed ## Install from a wheel, git and conda; check Binder's recipe
	$(BIN)/python -m scripts.release_check $(ONLY)

pins: .venv/dev-installed ## Bring constraints.txt up to date with pyproject.toml
	$(BIN)/pip install --quiet uv
	$(BIN)/uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 --quiet \
		--no-header --no-annotate --output-file constraints.txt $(UV_ARGS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"The workbook needs Python 3.11 or later. Name one: make lab PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

# After a pull it installs again, so that the version is the new commit's.
.venv/lab-installed: pyproject.toml constraints.txt $(wildcard .git/ORIG_HEAD) | $(BIN)/python
	$(BIN)/pip install --constraint constraints.txt --editable .
	touch $@

.venv/dev-installed: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/pip install --constraint constraints.txt --editable '.[dev]'
	touch $@ .venv/lab-installed
