//! Puts the candidates and GeMSS beside the standard signatures, by sizes and times.
//!
//! Criterion takes the times. With `MQSIG_CHART=FILE`, the manual's table is then printed, and its chart
//! drawn. A relative path starts in benches/.

use std::{env, fs, hint::black_box, path::Path, time::Duration};

use anyhow::{Context, Result};
use criterion::{Criterion, SamplingMode};
use mqsig::{
    AnySigningKey, AnyVerifyingKey, KeyExport, Set,
    signature::{Keypair, SignatureEncoding, Signer, Verifier},
};
use plotters::prelude::*;

const SETS: [&str; 15] = [
    "mayo1",
    "mayo2",
    "mayo3",
    "mayo5",
    "uov-is",
    "uov-is-pkc",
    "uov-ip",
    "uov-ip-pkc",
    "uov-iii",
    "uov-iii-pkc",
    "uov-v",
    "uov-v-pkc",
    "gemss128",
    "bluegemss128",
    "redgemss128",
];
const OPERATIONS: [&str; 3] = ["keygen", "sign", "verify"];

struct Entry {
    name: &'static str,
    status: String,
    /// The bytes of the public key, and of a signature.
    sizes: [usize; 2],
}

/// Times a scheme, given how it makes a key from a number, and the public key that a verifier would have.
fn time<K: Keypair + Signer<S>, S>(
    criterion: &mut Criterion,
    name: &str,
    generate: impl Fn(u8) -> K,
    public_key: impl Fn(&K) -> K::VerifyingKey,
) where
    K::VerifyingKey: Verifier<S>,
{
    let (key, mut calls) = (generate(0), 0u64);
    let (public, signatures) = (public_key(&key), [0, 1, 2, 3, 4, 5, 6, 7].map(|i| key.sign(&[i])));
    let operations: [&dyn Fn(u64); 3] = [
        &|call| _ = black_box(generate(call as u8).verifying_key()),
        &|call| _ = black_box(key.sign(&call.to_le_bytes())),
        &|call| public.verify(&[call as u8 % 8], &signatures[call as usize % 8]).unwrap(),
    ];
    let mut group = criterion.benchmark_group(name);
    for (operation, run) in OPERATIONS.into_iter().zip(operations) {
        group.sampling_mode(SamplingMode::Flat).bench_function(operation, |bencher| {
            bencher.iter(|| {
                calls += 1;
                run(calls);
            });
        });
    }
}

fn time_all(criterion: &mut Criterion) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    for name in SETS {
        let set = Set::find(name)?;
        let generate = |i| AnySigningKey::from_seed(set, &vec![i; set.seed_len()]).unwrap();
        time(criterion, name, generate, |key| {
            AnyVerifyingKey::from_bytes(set, &key.verifying_key().to_vec()).unwrap()
        });
        entries.push(Entry {
            name,
            status: set.status().to_string(),
            sizes: [set.public_key_len(), set.signature_len()],
        });
    }
    macro_rules! others {
        ($($name:literal, $status:literal: $generate:expr;)+) => {$(
            time(criterion, $name, $generate, Keypair::verifying_key);
            let key = $generate(0);
            let sizes = [key.verifying_key().to_bytes().len(), key.sign(b"").encoded_len()];
            entries.push(Entry { name: $name, status: $status.into(), sizes });
        )+};
    }
    others! {
        "ML-DSA-44", "standard": |i: u8| ml_dsa::SigningKey::<ml_dsa::MlDsa44>::from_seed(&[i; 32].into());
        "ML-DSA-65", "standard": |i: u8| ml_dsa::SigningKey::<ml_dsa::MlDsa65>::from_seed(&[i; 32].into());
        "ML-DSA-87", "standard": |i: u8| ml_dsa::SigningKey::<ml_dsa::MlDsa87>::from_seed(&[i; 32].into());
        "SLH-DSA-SHA2-128s", "standard": slh_key::<slh_dsa::Sha2_128s>;
        "SLH-DSA-SHA2-128f", "standard": slh_key::<slh_dsa::Sha2_128f>;
        "Ed25519", "standard, not post-quantum": |i: u8| ed25519_dalek::SigningKey::from_bytes(&[i; 32]);
    }
    Ok(entries)
}

fn slh_key<P: slh_dsa::ParameterSet>(number: u8) -> slh_dsa::SigningKey<P> {
    slh_dsa::SigningKey::new(&mut <rand::rngs::StdRng as rand::SeedableRng>::seed_from_u64(
        number.into(),
    ))
}

/// The two sizes, and then the mean microseconds that Criterion has stored in `folder`.
fn figures(folder: &Path, entry: &Entry) -> Result<Vec<f64>> {
    let mean = |operation: &str| -> Result<f64> {
        let path = folder.join(entry.name).join(operation).join("new/estimates.json");
        let estimates: serde_json::Value =
            serde_json::from_slice(&fs::read(&path).with_context(|| path.display().to_string())?)?;
        Ok(estimates["mean"]["point_estimate"].as_f64().context("Criterion stored no mean")? / 1e3)
    };
    entry.sizes.map(|len| Ok(len as f64)).into_iter().chain(OPERATIONS.map(mean)).collect()
}

const COLUMNS: [&str; 5] =
    ["Public key bytes", "Signature bytes", "Keygen µs", "Sign µs", "Verify µs"];

fn draw(path: &Path, rows: &[(&Entry, Vec<f64>)]) -> Result<()> {
    let page = SVGBackend::new(path, (1100, 560)).into_drawing_area();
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
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("alternatives");
    let mut criterion = Criterion::default()
        .output_directory(&folder)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(600))
        .sample_size(20)
        .nresamples(2000)
        .configure_from_args();
    let entries = time_all(&mut criterion)?;
    let Some(chart) = env::var_os("MQSIG_CHART") else { return Ok(()) };

    let rows = entries
        .iter()
        .map(|entry| Ok((entry, figures(&folder, entry)?)))
        .collect::<Result<Vec<_>>>()?;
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
    draw(Path::new(&chart), &rows)
}
