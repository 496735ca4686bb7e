#!/usr/bin/env bash
# Builds the npm package in target/npm, and its tarball in target/dist. `make npm` sets CARGO and OUT.
set -euo pipefail
cd "$(dirname "$0")/../.."
wanted=$(sed -n 's/^wasm-bindgen = "=\(.*\)"/\1/p' bindings/js/Cargo.toml)
[[ $(wasm-bindgen --version 2>/dev/null) == "wasm-bindgen $wanted" ]] ||
    { echo "this needs npm, Rust's wasm32-unknown-unknown target and: cargo install wasm-bindgen-cli@$wanted" >&2; exit 1; }
target=$(mkdir -p "$OUT" && cd "$OUT/.." && pwd)
package=$target/npm

RUSTFLAGS=-Ctarget-feature=+simd128 packaging/without-paths.sh "$CARGO" build --locked --profile wasm \
    --package nqueens-js --target wasm32-unknown-unknown --target-dir "$target"
cd bindings/js
rm -rf wasm
wasm-bindgen --target web --omit-default-module-path --remove-name-section --out-dir wasm "$target/wasm32-unknown-unknown/wasm/nqueens_js.wasm"
npm install --silent --no-audit --no-fund --no-package-lock

# as_module ENCODING: standard input as a module that exports one string.
as_module() {
    node -e 'console.log("export default /** @type {string} */ (" + JSON.stringify(fs.readFileSync(0, process.argv[1])) + ");")' --input-type=commonjs "$1"
}
version=$(sed -n 's/^version = "\(.*\)"/\1/p' ../../Cargo.toml)
printf %s "$version" | as_module utf8 >wasm/version.js
as_module base64 <wasm/nqueens_js_bg.wasm >wasm/bytes.js
node_modules/.bin/esbuild inside.js --bundle --minify --log-level=error | as_module utf8 >wasm/inside.js

rm -rf "$package" && mkdir -p "$package/wasm" "$target/dist"
cp ../../LICENSE {convert,index,load,pool,puzzle,stream,threads,worker}.js package.json "$package"
../../packaging/notices.sh nqueens-js wasm32-unknown-unknown >"$package/NOTICES.txt"
cp wasm/*.js "$package/wasm"
node_modules/.bin/tsc --allowJs --checkJs --strict --target esnext --module nodenext \
    --declaration --emitDeclarationOnly --outDir "$package" index.js worker.js inside.js >&2
cd "$package"
rm -f {convert,inside,load,pool,stream,threads}.d.ts wasm/*.d.ts
npm pkg set version="$version" && npm pkg delete devDependencies
npm pack --silent --pack-destination "$target/dist"
