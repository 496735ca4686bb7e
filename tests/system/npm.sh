#!/usr/bin/env bash
# Installs the npm tarball in a fresh project, and uses it with each common tool. Drives the page in three browsers,
# and prints a worksheet in two.
# shellcheck source=tests/system/lib.sh
source "$(dirname "$0")/lib.sh"
need npm "nodejs and npm"
need chromium "chromium"
need firefox-esr "firefox-esr"
need WebKitWebDriver "webkit2gtk-driver"
need pdftoppm "poppler-utils"
need xvfb-run "xvfb and xauth"
NQUEENS=$release/nqueens CHROMIUM=$(command -v chromium) FIREFOX=$(command -v firefox-esr)
export NQUEENS CHROMIUM FIREFOX
with_wasm_toolchain make -s npm >/dev/null
tarball=$target/dist/libnqueens-$("$NQUEENS" --version | cut -d ' ' -f 2).tgz
(($(stat -c %s "$tarball") < 750000)) || fail "the npm package is not under 750 KB"
tests=$top/bindings/js/test
cp -r "$tests"/project/* "$scratch"
cp "$tests/package.test.js" "$scratch/package.test.mjs"
cd "$scratch"

npm install --silent --no-audit --no-fund "$tarball"
has_notices node_modules/libnqueens/NOTICES.txt
node --test --test-reporter=spec package.test.mjs
node --test --test-reporter=spec "$tests/tools.test.js"
printf '%s\n' 'import { count, version, type ErrorKind, type Options } from "libnqueens";' \
    'import { find, type Estimate, type Step } from "libnqueens/worker";' \
    'const kind: ErrorKind = "Cancelled", text: string = version, both: [Estimate?, Step?] = [];' \
    'const options: Options = { unique: true }, total: bigint = count(8, options), board: number[] | null = await find(8);' \
    '// @ts-expect-error' '() => count("8");' >typed.mts
"$tests/../node_modules/.bin/tsc" --noEmit --strict --target esnext --module nodenext --typeRoots none typed.mts
node "$tests/page.js" "$top/examples/web" ${SCREENSHOTS:+"$SCREENSHOTS"}
node "$tests/print.js" "${SCREENSHOTS:-$scratch}"
xvfb-run --auto-servernum node "$tests/webkit.js" "$top/examples/web"
