#!/usr/bin/env bash
# Installs the wheel outside the checkout, and tests it there. It is built from the sdist, so that tests the sdist too.
# shellcheck source=tests/system/lib.sh
source "$(dirname "$0")/lib.sh"
need maturin "maturin and ziglang, with pip"
export NQUEENS=$release/nqueens CARGO_TERM_QUIET=true PIP_DISABLE_PIP_VERSION_CHECK=1
rm -f "$target"/dist/*.whl
make -s wheel 2>"$scratch/said" || fail "$(<"$scratch/said")"
url=$(snapshot)
cp -r bindings/python/tests "$scratch"
cd "$scratch"

python3 -m venv python
python/bin/pip install -q --no-index "$target"/dist/libnqueens-*-abi3-manylinux*.whl
has_native_notices python/lib/*/site-packages/libnqueens-*.dist-info/licenses/NOTICES.txt
expect "92 [1, 3, 0, 2]" python/bin/python -c 'import libnqueens as q; print(q.count(8), list(next(q.Puzzle(4).solutions())))'
python/bin/pip install -q numpy pandas pytest mypy
python/bin/python -m mypy.stubtest libnqueens._native
python/bin/pytest -q tests

# From a git URL, pip finds the tool that builds the package.
python/bin/pip install --dry-run --force-reinstall "git+$url" | grep '^Would install libnqueens-' >/dev/null
