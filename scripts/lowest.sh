#!/usr/bin/env bash
# Runs the tests with each dependency at its lowest allowed version. It needs uv, and works in build/lowest.
set -euo pipefail
cd "$(dirname "$0")/.."
uv venv --quiet --clear --python 3.11 build/lowest
uv pip install --quiet --python build/lowest --resolution lowest-direct -r pyproject.toml --group dev --editable .
build/lowest/bin/pytest "$@"
