#!/usr/bin/env bash
# Installs the wheel, the sdist, the git URL and the npm tarball outside the checkout, and tests each there.
# shellcheck source=tests/system/lib.sh
source "$(dirname "$0")/lib.sh"
need maturin "maturin and ziglang, with pip"
need npm "nodejs and npm"
need chromium "chromium"
export NQUEENS=$release/nqueens CARGO_TERM_QUIET=true PIP_DISABLE_PIP_VERSION_CHECK=1
version=$("$NQUEENS" --version | cut -d ' ' -f 2)
rm -f "$target"/dist/*.whl
make -s wheel 2>"$scratch/said" || fail "$(<"$scratch/said")"
with_wasm_toolchain make -s npm >/dev/null
url=$(snapshot)
cp -r bindings/python/tests bindings/js/test "$scratch"
cd "$scratch"

python3 -m venv python
python/bin/pip install -q --no-index "$target"/dist/libnqueens-*-abi3-manylinux*.whl
expect "92 [1, 3, 0, 2]" python/bin/python -c 'import libnqueens as q; print(q.count(8), list(next(q.Puzzle(4).solutions())))'
python/bin/pip install -q numpy pytest mypy
python/bin/python -m mypy.stubtest libnqueens._native
python/bin/pytest -q tests
for source in "$target/dist/libnqueens-$version.tar.gz" "git+$url"; do
    python/bin/pip uninstall -q -y libnqueens
    CARGO_TARGET_DIR=$scratch/target CARGO_PROFILE_RELEASE_OPT_LEVEL=1 python/bin/pip install -q --no-cache-dir "$source"
    python/bin/pytest -q tests
done

tarball=$target/dist/libnqueens-$version.tgz
(($(stat -c %s "$tarball") < 600000)) || fail "the npm package is not under 600 KB"
echo '{"type": "module"}' >package.json
npm install --silent --no-audit --no-fund "$tarball"
node --test test/package.test.js
tools=$top/bindings/js/node_modules/.bin
printf '%s\n' 'import { count } from "libnqueens";' 'const total: bigint = count(8);' 'document.body.textContent = "counted " + total;' \
    '// @ts-expect-error' '() => count("8");' >main.ts
"$tools/tsc" --noEmit --strict --target esnext --module nodenext main.ts
echo '<!doctype html><script type="module" src="main.ts"></script>' >index.html
"$tools/vite" build --base ./ --logLevel error
cp -r "$top/examples/web" .
CHROMIUM=$(command -v chromium) node "$top/bindings/js/test/browser.js" "$scratch" ${SCREENSHOTS:+"$SCREENSHOTS"}
