//! wasm-bindgen's command line, cut down to what the build needs.
//!
//! The generator and the `wasm-bindgen` crate must be of the very same version. As a member of the
//! workspace this one shares its Cargo.lock, and nobody has to install anything.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = arguments.as_slice() else {
        bail!("usage: microbatch-bindgen MODULE.wasm OUTPUT_FOLDER");
    };
    Bindgen::new()
        .input_path(module)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false)
        .generate(folder)
}
