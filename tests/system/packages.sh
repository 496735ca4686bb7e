#!/usr/bin/env bash
# Installs the wheel, the sdist and the git URL outside the checkout, and tests each there.
# shellcheck source=tests/system/lib.sh
source "$(dirname "$0")/lib.sh"
need maturin "maturin and ziglang, with pip"
export NQUEENS=$release/nqueens CARGO_TERM_QUIET=true PIP_DISABLE_PIP_VERSION_CHECK=1
version=$("$NQUEENS" --version | cut -d ' ' -f 2)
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
for source in "$target/dist/libnqueens-$version.tar.gz" "git+$url"; do
    python/bin/pip uninstall -q -y libnqueens
    CARGO_TARGET_DIR=$unoptimised CARGO_PROFILE_RELEASE_OPT_LEVEL=0 python/bin/pip install -q --no-cache-dir "$source"
    python/bin/pytest -q tests -k "every_question or has_the_program or version"
done
