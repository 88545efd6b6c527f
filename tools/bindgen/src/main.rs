//! wasm-bindgen's command line, cut down to what the build needs, and the cuts that keep the
//! page's first download small.
//!
//! The generator and the `wasm-bindgen` crate must be of the very same version. As a member of the
//! workspace this one shares its Cargo.lock, and nobody has to install anything.

mod calls;
mod panics;
mod split;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use walrus::Module;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let (module, folder, list) = match arguments.as_slice() {
        [module, folder] => (module, folder, None),
        [module, folder, list] => (module, folder, Some(list)),
        _ => bail!("usage: microbatch-bindgen MODULE.wasm OUTPUT_FOLDER [ON_DEMAND.txt]"),
    };
    let mut bindgen = Bindgen::new();
    bindgen
        .input_path(module)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false);
    let mut output = bindgen.generate_output()?;
    panics::trap_at_once(output.wasm_mut());
    output.emit(folder)?;

    if let Some(list) = list {
        let stem = bindgen.stem()?;
        let files = ["bg", "rest"].map(|part| folder.join(format!("{stem}_{part}.wasm")));
        let parts = split_by_list(&fs::read(&files[0])?, list)
            .with_context(|| list.display().to_string())?;
        for (mut part, file) in parts.into_iter().zip(files) {
            part.emit_wasm_file(file)?;
        }
    }
    Ok(())
}

fn split_by_list(whole: &[u8], list: &Path) -> Result<[Module; 2]> {
    let text = fs::read_to_string(list)?;
    let is_name = |line: &&str| !line.is_empty() && !line.starts_with('#');
    split::split(whole, &Vec::from_iter(text.lines().filter(is_name)))
}
