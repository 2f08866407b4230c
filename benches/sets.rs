//! Draws the manual's chart of signature size against signing time.

use std::{fs, path::PathBuf};

use anyhow::{Context, Result};
use clap::Parser;
use itertools::Itertools;
use mqsig::Set;
use plotters::prelude::*;
use serde::Deserialize;

/// Relative paths start in benches/.
#[derive(Parser)]
struct Arguments {
    /// What `mqsig speed --json` printed
    times: PathBuf,

    /// Where to write the chart
    svg: PathBuf,

    /// Passed by Cargo
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Deserialize)]
struct Timing {
    name: String,
    sign_us: Option<f64>,
}

/// Naming every point would hide them all.
const NAMED: [&str; 16] = [
    "gemss128",
    "gemss256",
    "redgemss128",
    "redgemss256",
    "ringgemss50",
    "dualmodefgemss128",
    "himq3",
    "ttsq256n42",
    "ringrainbow50",
    "hmfevq31n44",
    "hmfevq256n119",
    "3icp",
    "mayo1",
    "mayo5",
    "uov-is",
    "uov-v",
];

fn main() -> Result<()> {
    let Arguments { times, svg, .. } = Arguments::parse();
    let text = fs::read(&times).with_context(|| times.display().to_string())?;
    let points: Vec<(&Set, (f64, f64))> = serde_json::from_slice::<Vec<Timing>>(&text)?
        .into_iter()
        .filter_map(|timing| Some((Set::find(&timing.name).ok()?, timing.sign_us? / 1e6)))
        .map(|(set, seconds)| (set, (seconds, set.signature_len() as f64)))
        .collect();

    let page = SVGBackend::new(&svg, (960, 720)).into_drawing_area();
    page.fill(&WHITE)?;
    // The dual mode's signature is far too long for the axis, so it sits on the edge.
    const TOP: f64 = 1200.0;
    let mut chart = ChartBuilder::on(&page)
        .margin(20)
        .x_label_area_size(44)
        .y_label_area_size(56)
        .build_cartesian_2d(
            (1e-6..30.0).log_scale(),
            (20.0..1.05 * TOP)
                .log_scale()
                .with_key_points(vec![20.0, 30.0, 50.0, 70.0, 100.0, 200.0, 500.0, 1000.0]),
        )?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .label_style(("sans-serif", 14))
        .x_desc("signing time in seconds")
        .x_label_formatter(&|seconds| format!("{seconds:e}"))
        .y_desc("signature bytes")
        .y_label_formatter(&|bytes| format!("{bytes:.0}"))
        .draw()?;
    for (index, family) in points.iter().map(|(set, _)| set.family_name()).unique().enumerate() {
        let colour = Palette99::pick([3, 0, 1, 4, 5, 9, 7, 14][index % 8]).filled();
        let mark = |&(set, (seconds, bytes)): &(&Set, (f64, f64))| {
            let label = match NAMED.contains(&set.name()) {
                true if bytes > TOP => format!("{set}: {bytes}"),
                true => set.to_string(),
                false => String::new(),
            };
            EmptyElement::at((seconds, bytes.min(TOP)))
                + Circle::new((0, 0), 4, colour)
                + Text::new(label, (7, -6), ("sans-serif", 13))
        };
        chart
            .draw_series(points.iter().filter(|(set, _)| set.family_name() == family).map(mark))?
            .label(family)
            .legend(move |(x, y)| Circle::new((x + 8, y), 4, colour));
    }
    let mut legend = chart.configure_series_labels();
    legend.position(SeriesLabelPosition::LowerRight).label_font(("sans-serif", 14)).draw()?;
    Ok(page.present()?)
}
