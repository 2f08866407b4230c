//! A command's report on standard output: lines, tables and JSON.
//!
//! The report is gathered, and written in one piece at the end. A reader such as `grep -q` then
//! cannot leave between two pieces and make the command fail.

use std::{cell::RefCell, fmt::Write, path::Path};

use anyhow::Result;
use serde::Serialize;

use crate::{input::name, output::Output, secrets};

thread_local! {
    static REPORT: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Adds a line to the report. Only the main thread's lines are written.
pub fn line(text: &str) -> Result<()> {
    Ok(REPORT.with_borrow_mut(|report| writeln!(report, "{text}"))?)
}

/// Writes the report, if there is one.
pub fn finish() -> Result<()> {
    Output::Stdout.write(REPORT.take().as_bytes())
}

pub fn json(value: &impl Serialize) -> Result<()> {
    line(&crate::text::plain_json(&serde_json::to_string_pretty(value)?))
}

/// A file's name in JSON, which loses nothing.
#[derive(Serialize)]
#[serde(untagged)]
pub enum FileName {
    Text(String),
    NotUtf8(Vec<u8>),
}

impl FileName {
    /// For a path from the command line, which may be a key that was pasted by mistake.
    pub fn of(path: &Path) -> Self {
        if secrets::is_a_pasted_key(path) { Self::Text(name(path)) } else { Self::exact(path) }
    }

    pub fn exact(path: &Path) -> Self {
        let bytes = || Self::NotUtf8(path.as_os_str().as_encoded_bytes().into());
        path.to_str().map_or_else(bytes, |text| Self::Text(text.into()))
    }
}

/// Prints each value after its name, in two columns.
pub fn fields(fields: Vec<(&str, String)>) -> Result<()> {
    let width = fields.iter().map(|(name, _)| name.len() + 1).max().unwrap_or(0);
    fields
        .iter()
        .try_for_each(|(name, value)| line(&format!("{:width$} {value}", format!("{name}:"))))
}

/// Prints a table whose columns at `numeric` are aligned to the right.
pub fn table<const COLUMNS: usize>(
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
    line(&table.trim_fmt())
}
