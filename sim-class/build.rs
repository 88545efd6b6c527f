//! Embeds the numbered files of scenarios/lessons/, so that a new lesson needs no change to the code.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=../scenarios/lessons");
    let mut lessons = Vec::new();
    for entry in fs::read_dir("../scenarios/lessons")? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let parts = name
            .strip_suffix(".json")
            .and_then(|stem| stem.split_once('-'));
        if let Some((number, id)) = parts {
            lessons.push((
                number.parse::<u32>()?,
                id.to_owned(),
                fs::read_to_string(&path)?,
            ));
        }
    }
    lessons.sort();
    let table: Vec<_> = lessons.iter().map(|(_, id, json)| (id, json)).collect();
    let output = Path::new(&env::var("OUT_DIR")?).join("lesson_files.rs");
    Ok(fs::write(output, format!("&{table:?}"))?)
}
