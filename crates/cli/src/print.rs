//! Lines, tables and JSON on standard output.

use std::path::Path;

use anyhow::Result;
use serde::Serialize;

use crate::output;

/// Writes a line to standard output, without the panic of `println!` on a closed pipe.
pub fn line(text: &str) -> Result<()> {
    output::write(Path::new("-"), format!("{text}\n").as_bytes())
}

pub fn json(value: &impl Serialize) -> Result<()> {
    line(&serde_json::to_string_pretty(value)?)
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
