//! Turns the peer benchmark's JSON into the manual's table and chart.

use std::{fs, path::PathBuf};

use anyhow::{Context, Result};
use clap::Parser;
use itertools::Itertools;
use plotters::{coord::Shift, prelude::*};
use serde::Deserialize;

/// Print a Markdown table of the results, and draw their ratios. Relative paths start in benches/.
#[derive(Parser)]
struct Arguments {
    /// Files that the peer benchmark wrote with --json
    #[arg(required = true)]
    results: Vec<PathBuf>,

    /// Write the chart here
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    /// Passed by Cargo
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Deserialize)]
struct Row {
    set: String,
    operation: String,
    backend: String,
    ours: Time,
    ratio: f64,
}

#[derive(Deserialize)]
struct Time {
    microseconds: f64,
}

const CHARTED: [&str; 4] = ["keygen", "sign", "verify", "batch verify"];
/// The first two back ends in the results get a bar, in these colours.
const COLOURS: [RGBColor; 2] = [RGBColor(0, 90, 160), RGBColor(230, 150, 40)];

/// The distinct values of a column, in the order of their first use.
fn distinct<'a>(rows: &'a [Row], column: impl Fn(&'a Row) -> &'a str) -> Vec<&'a str> {
    rows.iter().map(column).unique().collect()
}

fn find<'a>(rows: &'a [Row], set: &str, operation: &str, backend: &str) -> Option<&'a Row> {
    rows.iter().find(|row| row.set == set && row.operation == operation && row.backend == backend)
}

fn print_table(rows: &[Row]) {
    let operations = distinct(rows, |row| &row.operation);
    let mut table = comfy_table::Table::new();
    table.load_style(comfy_table::presets::ASCII_MARKDOWN);
    table.set_header(["back end", "set"].iter().chain(&operations));
    for backend in distinct(rows, |row| &row.backend) {
        for set in distinct(rows, |row| &row.set) {
            let cell = |operation: &&str| {
                find(rows, set, operation, backend).map_or_else(String::new, |row| {
                    let decimals = usize::from(row.ours.microseconds < 100.0);
                    format!("{:.decimals$} ({:.1}×)", row.ours.microseconds, row.ratio)
                })
            };
            table.add_row(
                [backend.into(), set.into()].into_iter().chain(operations.iter().map(cell)),
            );
        }
    }
    println!("{table}");
}

fn draw_panel(
    area: &DrawingArea<SVGBackend<'_>, Shift>,
    rows: &[Row],
    operation: &str,
) -> Result<()> {
    let sets = distinct(rows, |row| &row.set);
    let bars = Vec::from_iter(distinct(rows, |row| &row.backend).into_iter().zip(COLOURS));
    let ratio = |set: &str, backend: &str| find(rows, set, operation, backend).map(|row| row.ratio);
    let ratios = sets.iter().flat_map(|set| bars.iter().map(|bar| ratio(set, bar.0))).flatten();
    let mut chart = ChartBuilder::on(area)
        .caption(operation, ("sans-serif", 20))
        .margin(10)
        .x_label_area_size(36)
        .y_label_area_size(100)
        .build_cartesian_2d(
            0.0..1.45 * ratios.fold(1.0, f64::max),
            sets.len() as f64 - 0.5..-0.5,
        )?;
    chart
        .configure_mesh()
        .disable_y_mesh()
        .max_light_lines(0)
        .label_style(("sans-serif", 14))
        .x_desc("the peer's time over mqsig's")
        .x_labels(8)
        .x_label_formatter(&|ratio| format!("{ratio:.0}×"))
        .y_labels(sets.len())
        .y_label_formatter(&|&index| sets[index as usize].into())
        .draw()?;
    for (position, (backend, colour)) in bars.iter().copied().enumerate() {
        let bar = |(index, set): (usize, &&str)| {
            let top = index as f64 + 0.38 * (position as f64 - 1.0);
            Some(Rectangle::new([(0.0, top), (ratio(set, backend)?, top + 0.38)], colour.filled()))
        };
        chart
            .draw_series(sets.iter().enumerate().filter_map(bar))?
            .label(backend)
            .legend(move |(x, y)| Rectangle::new([(x, y - 5), (x + 14, y + 5)], colour.filled()));
    }
    let mut legend = chart.configure_series_labels();
    Ok(legend.position(SeriesLabelPosition::LowerRight).label_font(("sans-serif", 14)).draw()?)
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let mut rows: Vec<Row> = Vec::new();
    for path in &arguments.results {
        let read = || -> Result<Vec<Row>> { Ok(serde_json::from_slice(&fs::read(path)?)?) };
        rows.extend(read().with_context(|| path.display().to_string())?);
    }
    print_table(&rows);
    let Some(svg) = &arguments.svg else { return Ok(()) };
    let page = SVGBackend::new(svg, (960, 640)).into_drawing_area();
    page.fill(&WHITE)?;
    for (area, operation) in page.split_evenly((2, 2)).iter().zip(CHARTED) {
        draw_panel(area, &rows, operation)?;
    }
    Ok(page.present()?)
}
