//! Puts the candidates and GeMSS beside the standard signatures, by sizes and times.
//!
//! All schemes take turns. With `MQSIG_CHART=FILE`, the manual's chart is drawn too. A relative path starts
//! in benches/.

#[path = "../peers/race.rs"]
mod race;
mod standards;

use std::{env, hint::black_box, path::Path, time::Duration};

use anyhow::Result;
use mqsig::{
    AnySigningKey, AnyVerifyingKey, Set,
    signature::{Keypair, Signer, Verifier},
};
use plotters::prelude::*;
use race::{Contender, Summary, race};

const SETS: [&str; 16] = [
    "mayo1",
    "mayo2",
    "mayo3",
    "mayo5",
    "snova-i-k",
    "snova-i-s",
    "snova-v-k",
    "uov-is",
    "uov-is-pkc",
    "uov-ip",
    "uov-ip-pkc",
    "uov-iii",
    "uov-v",
    "gemss128",
    "bluegemss128",
    "redgemss128",
];

/// How many signatures a verifier takes in turn. Repeating one would train the branch predictor.
const ROTATION: usize = 32;

struct Entry {
    name: &'static str,
    status: String,
    /// The bytes of the public key, and of a signature.
    sizes: [usize; 2],
    /// Key generation, signing and verification.
    operations: [Option<Contender<'static>>; 3],
}

impl Entry {
    /// `generate` makes a key pair and encodes its public key. `sign` and `verify` work under one key.
    fn new<S: 'static>(
        (name, status): (&'static str, &str),
        sizes: [usize; 2],
        generate: impl Fn(u8) + 'static,
        mut sign: impl FnMut(&[u8]) -> S + 'static,
        verify: impl Fn(&[u8], &S) -> bool + 'static,
    ) -> Self {
        let signatures = Vec::from_iter((0..ROTATION).map(|index| sign(&index.to_le_bytes())));
        let operations = [
            Contender::new(1, move |call| {
                generate(call as u8);
                Ok(())
            }),
            Contender::new(1, move |call| {
                black_box(sign(&call.to_le_bytes()));
                Ok(())
            }),
            Contender::new(ROTATION, move |_| {
                let is_valid =
                    |(index, signature): (usize, _)| verify(&index.to_le_bytes(), signature);
                anyhow::ensure!(
                    signatures.iter().enumerate().all(is_valid),
                    "{name} refused a signature"
                );
                Ok(())
            }),
        ];
        Self { name, status: status.into(), sizes, operations: operations.map(Some) }
    }
}

fn ours(name: &'static str) -> Result<Entry> {
    let set = Set::find(name)?;
    let generate =
        move |number| AnySigningKey::from_seed(set, &vec![number; set.seed_len()]).unwrap();
    let key = generate(0);
    let public = AnyVerifyingKey::from_bytes(set, &key.verifying_key().to_vec())?;
    Ok(Entry::new(
        (name, &set.status().to_string()),
        [set.public_key_len(), set.signature_len()],
        move |number| _ = black_box(generate(number).verifying_key().to_vec()),
        move |message| key.sign(message),
        move |message, signature| public.verify(message, signature).is_ok(),
    ))
}

const COLUMNS: [&str; 5] =
    ["Public key bytes", "Signature bytes", "Keygen µs", "Sign µs", "Verify µs"];

fn draw(path: &Path, rows: &[(&Entry, Vec<f64>)]) -> Result<()> {
    let page = SVGBackend::new(path, (1100, 620)).into_drawing_area();
    page.fill(&WHITE)?;
    let (first, others) = page.split_horizontally(370);
    for (area, column) in [first].into_iter().chain(others.split_evenly((1, 3))).zip([0, 1, 3, 4]) {
        let mut chart = ChartBuilder::on(&area)
            .caption(COLUMNS[column], ("sans-serif", 18))
            .margin(10)
            .x_label_area_size(24)
            .y_label_area_size(if column == 0 { 130 } else { 0 })
            .build_cartesian_2d(
                (1.0..rows.iter().fold(1.0, |most, row| row.1[column].max(most))).log_scale(),
                rows.len() as f64 - 0.5..-0.5,
            )?;
        chart
            .configure_mesh()
            .disable_y_mesh()
            .max_light_lines(0)
            .label_style(("sans-serif", 13))
            .x_label_formatter(&|value| format!("{value:.0e}"))
            .y_labels(rows.len())
            .y_label_formatter(&|&index| rows[index as usize].0.name.into())
            .draw()?;
        chart.draw_series(rows.iter().enumerate().map(|(index, (entry, figures))| {
            let colour = match &*entry.status {
                "candidate" => RGBColor(0, 90, 160),
                "broken" => RGBColor(230, 150, 40),
                _ => RGBColor(130, 130, 130),
            };
            Rectangle::new(
                [(1.0, index as f64 - 0.35), (figures[column], index as f64 + 0.35)],
                colour.filled(),
            )
        }))?;
    }
    Ok(page.present()?)
}

fn main() -> Result<()> {
    let mut entries = SETS.into_iter().map(ours).collect::<Result<Vec<_>>>()?;
    entries.extend(standards::all());
    let mut figures =
        Vec::from_iter(entries.iter().map(|entry| Vec::from(entry.sizes.map(|len| len as f64))));
    for (operation, summary) in
        [Summary::Mean, Summary::Mean, Summary::Median].into_iter().enumerate()
    {
        let mut contenders =
            Vec::from_iter(entries.iter_mut().flat_map(|entry| entry.operations[operation].take()));
        let times = race(&mut contenders, summary, Duration::from_secs(40))?;
        figures.iter_mut().zip(times).for_each(|(row, time)| row.push(time.microseconds));
    }

    let rows = Vec::from_iter(entries.iter().zip(figures));
    let mut table = comfy_table::Table::new();
    table
        .load_style(comfy_table::presets::ASCII_MARKDOWN)
        .set_header(["Scheme", "Status"].iter().chain(&COLUMNS));
    for (entry, figures) in &rows {
        table.add_row(
            [entry.name.into(), entry.status.clone()]
                .into_iter()
                .chain(figures.iter().map(|x| format!("{x:.0}"))),
        );
    }
    println!("{table}");
    env::var_os("MQSIG_CHART").map_or(Ok(()), |chart| draw(Path::new(&chart), &rows))
}
