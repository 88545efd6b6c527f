//! Embeds every file of scenarios/, so that a new preset needs no change to the code.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    // A new preset changes the index. Watching the folder would rebuild this crate for every lesson.
    println!("cargo::rerun-if-changed=../scenarios/index.json");
    let mut names = Vec::new();
    for entry in fs::read_dir("../scenarios")? {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    names.sort();

    let mut table = String::from("&[\n");
    let ids = names.iter().filter_map(|name| name.strip_suffix(".json"));
    for id in ids.filter(|id| *id != "index") {
        let file = format!("/../scenarios/{id}.json");
        let text = format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {file:?}))");
        writeln!(table, "    ({id:?}, {text}),")?;
    }
    table.push(']');
    fs::write(
        Path::new(&env::var("OUT_DIR")?).join("preset_files.rs"),
        table,
    )?;
    Ok(())
}
