#!/usr/bin/env bash
# Runs the tests of the library, the commands and the server on Windows' own Python, under Wine.
# It needs Debian's wine and wine64, and micromamba. Any arguments go to pytest, in place of those tests.
set -euo pipefail
cd "$(dirname "$0")/.."

for program in wine micromamba; do
    command -v "$program" >/dev/null || { echo "This needs $program. See docs/development.md." >&2; exit 2; }
done
home=${WINDOWS_HOME:-$PWD/.venv-windows}
packages=$home/python/Lib/site-packages
# numpy needs the C runtime that comes with this Python, as Wine's own lacks functions.
export WINEPREFIX=$home/wine WINEDEBUG=-all WINEDLLOVERRIDES="ucrtbase=n,b;winedbg.exe=d"

# Windows' pip is not used, so that nothing under Wine needs a network.
install() {
    python3 -m pip install --quiet --disable-pip-version-check --root-user-action ignore --no-warn-conflicts --no-compile --upgrade --target "$packages" \
        --platform win_amd64 --python-version 3.11 --only-binary :all: "$@"
}

if [ ! "$home/installed" -nt pyproject.toml ]; then
    rm -rf "$home"
    # Python 3.12 crashes Wine 8 in `pinochle serve`.
    micromamba create --quiet --yes --prefix "$home/python" --channel conda-forge --platform win-64 python=3.11
    rm -rf "$home/python/lib" # To Windows, it is the same folder as Lib.
    wineboot --init
    winecfg -v win10
    # This pip reads markers as on Linux, so it misses colorama and tzdata. Wine 8 cannot load
    # what Rust has built, which a later jsonschema needs.
    install '.[dev]' colorama tzdata 'jsonschema<4.18'
    touch "$home/installed"
fi
install --no-deps .

run_tests() {
    # Wine's Python cannot use a terminal or a file of Linux as its standard streams, but it can use pipes.
    : | wine "$home/python/python.exe" -m pytest -q -rfEs -n auto --dist worksteal -p no:cacheprovider "$@" 2>&1 | cat
}

if [ $# -gt 0 ]; then
    run_tests "$@"
else
    # The layers need grimp, which Rust has built. Dask's client and scheduler hang under Wine.
    no_dask='not dask_cluster and not scheduler'
    run_tests -m "not slow" tests --ignore tests/test_layers.py -k "$no_dask"
    run_tests -m slow tests/{api,cli,lab,table} -k "$no_dask"
fi
