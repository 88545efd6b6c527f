# shellcheck shell=bash
# From a Rust crate to the JavaScript, types and WebAssembly that the page imports.

GENERATED=www/src/generated

bindgen() {
  cargo run --locked --package microbatch-bindgen -- "$@"
}

dev_wasm() {
  local crate=$1
  cargo build --locked --package "$crate" --target "$WASM_TARGET"
  bindgen "target/$WASM_TARGET/debug/${crate//-/_}.wasm" "$GENERATED" "$crate/on-demand.txt"
}

release_wasm() {
  local crate=$1 name=${1//-/_}
  local module=target/$WASM_TARGET/wasm/$name.wasm bound=target/bindgen/$name
  step "Building $crate as WebAssembly"
  cargo build --locked --package "$crate" --target "$WASM_TARGET" --profile wasm

  # wasm-opt is slow, so its output is kept until the module, a tool or this recipe changes.
  local optimised=$bound/optimised part
  local inputs=("$module" "$crate/on-demand.txt" tools/bindgen package-lock.json "${BASH_SOURCE[0]}")
  if [[ ! -e $optimised/done || -n $(find "${inputs[@]}" -newer "$optimised/done") ]]; then
    bindgen "$module" "$bound" "$crate/on-demand.txt"
    mkdir -p "$optimised"
    for part in "${name}_bg.wasm" "${name}_rest.wasm"; do
      optimise "$bound/$part" "$optimised/$part"
    done
    touch "$optimised/done"
  fi
  mkdir -p "$GENERATED"
  cp "$bound"/*.js "$bound"/*.d.ts "$optimised"/*.wasm "$GENERATED"
}

# The download is gzipped, and gzip needs like functions whole and side by side: sorting them by
# name, and leaving inlining to the compiler, saves an eighth at no cost in speed.
optimise() {
  node_modules/.bin/wasm-opt -Oz --skip-pass=inlining-optimizing --skip-pass=reorder-functions \
    --reorder-functions-by-name --strip-debug --strip-producers "$1" -o "$2"
}
