//! A project as a zip.

use std::io::{Cursor, Write};

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::Project;

impl Project {
    /// One folder, named for the project. The files carry a fixed date, so equal projects give
    /// equal bytes.
    pub fn zip(&self) -> Vec<u8> {
        self.write_zip()
            .expect("a few files with distinct names fit in memory")
    }

    fn write_zip(&self) -> ZipResult<Vec<u8>> {
        // A few kilobytes are not worth a compressor in the page's download.
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for file in &self.files {
            archive.start_file(format!("{}/{}", self.name, file.path), options)?;
            archive.write_all(file.text.as_bytes())?;
        }
        Ok(archive.finish()?.into_inner())
    }
}
