#!/usr/bin/env bash
# Runs the tests under each Python named. "lowest" is python3 with each dependency of the library and
# the table at the lowest version that pyproject.toml allows, and the tests that need nothing else.
set -euo pipefail
cd "$(dirname "$0")/.."
venv=$(mktemp -d)
trap 'rm -rf "$venv"' EXIT

for python in "${@:?name a Python, or lowest}"; do
    wanted=(--editable '.[dev]')
    tests=(tests)
    if [ "$python" = lowest ]; then
        python=python3
        pins=$(sed -n '/^\(dependencies\|table\) =/,/^]/s/ *"\(.*\)>=\(.*\)",/\1==\2/p' pyproject.toml)
        # shellcheck disable=SC2206
        wanted=(--editable '.[lab,table,testing]' jsonschema pandas pytest-xdist $pins)
        tests=(tests/{api,rules,house_rules,test_stored.py} tests/cli/test_{commands,for_authors,play}.py)
        tests+=(tests/table/test_{an_evening,editing,playing,stored_database}.py)
    fi
    "$python" -m venv --clear "$venv"
    "$venv/bin/pip" install --quiet --disable-pip-version-check "${wanted[@]}"
    echo "$("$venv/bin/python" --version) ${wanted[*]}"
    "$venv/bin/pytest" -q -rfE -n auto --maxprocesses 8 --dist worksteal "${tests[@]}"
done
