# shellcheck shell=bash
# From a Rust crate to the JavaScript, types and WebAssembly that the page imports.

GENERATED=www/src/generated

bindgen() {
  cargo run --locked --package microbatch-bindgen -- "$@"
}

# A crate with an on-demand.txt is cut in two.
bind_crate() {
  local crate=$1 module=$2 folder=$3
  if [[ -e $crate/on-demand.txt ]]; then
    bindgen "$module" "$folder" "$crate/on-demand.txt"
  else
    bindgen "$module" "$folder"
  fi
}

dev_wasm() {
  local crate=$1
  # In many units, the linker drops those of sim-flow that hold only a TypeScript declaration.
  cargo build --locked --package "$crate" --target "$WASM_TARGET" \
    --config profile.dev.package.sim-flow.codegen-units=1
  bind_crate "$crate" "target/$WASM_TARGET/debug/${crate//-/_}.wasm" "$GENERATED"
}

release_wasm() {
  local crate=$1 name=${1//-/_}
  local module=target/$WASM_TARGET/wasm/$name.wasm bound=target/bindgen/$name
  step "Building $crate as WebAssembly"
  cargo build --locked --package "$crate" --target "$WASM_TARGET" --profile wasm

  # wasm-opt is slow, so its output is kept until the module, a tool or this recipe changes.
  local optimised=$bound/optimised part
  local inputs=("$module" "$crate" tools/bindgen package-lock.json "${BASH_SOURCE[0]}")
  if [[ ! -e $optimised/done || -n $(find "${inputs[@]}" -newer "$optimised/done") ]]; then
    bind_crate "$crate" "$module" "$bound"
    mkdir -p "$optimised"
    for part in "$bound"/*.wasm; do
      optimise "$part" "$optimised/${part##*/}"
    done
    touch "$optimised/done"
  fi
  mkdir -p "$GENERATED"
  cp "$bound"/*.js "$bound"/*.d.ts "$optimised"/*.wasm "$GENERATED"
}

# The download is gzipped, and gzip needs like functions whole and side by side. So only small
# functions are inlined, none are merged, and the order is that of order-functions.
optimise() {
  local input=$1 output=$2
  local wasm_opt=(node_modules/.bin/wasm-opt -Oz --one-caller-inline-max-function-size 40
    --skip-pass=merge-similar-functions --skip-pass=reorder-functions)
  "${wasm_opt[@]}" "$input" -o "$output"
  cargo run --quiet --locked --package microbatch-bindgen --bin order-functions -- "$output"
  "${wasm_opt[@]}" --reorder-functions-by-name --strip-debug --strip-producers "$output" -o "$output"
}
