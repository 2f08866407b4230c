//! Writing files whole or not at all.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;
use serde::Serialize;

use crate::input::{is_standard, name};

/// Who may read a new file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Owner,
    Anyone,
}

/// Contents that are on the disk, but do not have their name yet.
pub struct Staged {
    path: PathBuf,
    file: AtomicWriteFile,
}

impl Staged {
    pub fn new(path: &Path, contents: &[u8], access: Access) -> Result<Self> {
        let stage = || -> io::Result<AtomicWriteFile> {
            let mut options = AtomicWriteFile::options();
            #[cfg(unix)]
            if access == Access::Owner {
                use {
                    atomic_write_file::unix::OpenOptionsExt as _, std::os::unix::fs::OpenOptionsExt,
                };
                options.preserve_mode(false).mode(0o600);
            }
            // Replace the file that a link points to, not the link.
            let mut file = options.open(fs::canonicalize(path).as_deref().unwrap_or(path))?;
            file.write_all(contents)?;
            file.sync_all()?;
            Ok(file)
        };
        Ok(Self { path: path.into(), file: stage().with_context(|| name(path))? })
    }

    pub fn commit(self) -> Result<()> {
        self.file.commit().with_context(|| name(&self.path))
    }
}

/// Whether `path` is standard output, a pipe or a device, which are written to and never replaced.
pub fn is_stream(path: &Path) -> bool {
    is_standard(path) || fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// Refuses to replace a folder, or a file unless that is `allowed`.
pub fn check_free(path: &Path, allowed: bool) -> Result<()> {
    if !is_stream(path) && path.symlink_metadata().is_ok() {
        ensure!(!path.is_dir(), "{}: is a folder", name(path));
        ensure!(allowed, "{}: already exists; use --force to overwrite it", name(path));
    }
    Ok(())
}

/// Refuses to replace a file that the command reads, whatever the flags.
pub fn check_distinct(output: &Path, input: &Path, role: &str) -> Result<()> {
    let same = !is_stream(output)
        && !is_stream(input)
        && same_file::is_same_file(output, input).unwrap_or(false);
    ensure!(!same, "{}: the output would overwrite the {role}", name(output));
    Ok(())
}

/// Writes public contents to a file or a stream.
pub fn write(path: &Path, contents: &[u8]) -> Result<()> {
    if is_standard(path) {
        let mut stdout = io::stdout().lock();
        stdout.write_all(contents).and_then(|()| stdout.flush()).context("standard output")
    } else if is_stream(path) {
        fs::write(path, contents).with_context(|| name(path))
    } else {
        Staged::new(path, contents, Access::Anyone)?.commit()
    }
}

/// Writes a line to standard output, without the panic of `println!` on a closed pipe.
pub fn print(line: &str) -> Result<()> {
    write(Path::new("-"), format!("{line}\n").as_bytes())
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    print(&serde_json::to_string_pretty(value)?)
}

/// Prints each value after its name, in two columns.
pub fn print_fields(fields: Vec<(&str, String)>) -> Result<()> {
    let width = fields.iter().map(|(name, _)| name.len() + 1).max().unwrap_or(0);
    fields
        .iter()
        .try_for_each(|(name, value)| print(&format!("{:width$} {value}", format!("{name}:"))))
}

/// Prints a table whose columns at `numeric` are aligned to the right.
pub fn print_table<const COLUMNS: usize>(
    header: [&str; COLUMNS],
    numeric: std::ops::Range<usize>,
    rows: impl Iterator<Item = [String; COLUMNS]>,
) -> Result<()> {
    let mut table = comfy_table::Table::new();
    table.load_style(comfy_table::presets::NOTHING).set_header(header).add_rows(rows);
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        if numeric.contains(&index) {
            column.set_cell_alignment(comfy_table::CellAlignment::Right);
        }
    }
    print(&table.trim_fmt())
}
