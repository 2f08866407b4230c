//! `list`.

use anyhow::Result;
use mqsig::{Kind, Set};
use serde::Serialize;

use crate::{arguments::List, print};

#[derive(Serialize)]
struct Row {
    name: &'static str,
    family: &'static str,
    secret_key_bytes: usize,
    public_key_bytes: usize,
    signature_bytes: Option<usize>,
    ciphertext_bytes: Option<usize>,
    claimed_level: usize,
    /// `None` if the set is broken by an attack whose cost has no formula.
    estimated_level: Option<f64>,
    /// What the table says in its place.
    #[serde(skip)]
    without_a_level: &'static str,
    status: String,
    attack: &'static str,
    description: &'static str,
}

fn row(set: &'static Set) -> Result<Row> {
    let (kind, len, estimate) =
        (set.output_kind(), set.output_len(), estimate::Estimate::of_set(set)?);
    Ok(Row {
        name: set.name(),
        family: set.family_name(),
        secret_key_bytes: set.seed_len(),
        public_key_bytes: set.public_key_len(),
        signature_bytes: (kind == Kind::Signature).then_some(len),
        ciphertext_bytes: (kind == Kind::Ciphertext).then_some(len),
        claimed_level: set.claimed_level(),
        estimated_level: estimate.bits(),
        without_a_level: if estimate.unpriced().is_some() { "broken" } else { "unknown" },
        status: set.status().to_string(),
        attack: set.attack(),
        description: set.description(),
    })
}

pub fn list(arguments: &List) -> Result<()> {
    let rows = Set::all_with_kem().iter().copied().map(row).collect::<Result<Vec<Row>>>()?;
    if arguments.json {
        return print::json(&rows);
    }
    print::table(
        ["name", "family", "public key", "signature", "claimed", "today", "status", "description"],
        2..6,
        rows.into_iter().map(|row| {
            [
                row.name.into(),
                row.family.into(),
                row.public_key_bytes.to_string(),
                row.signature_bytes.map_or("-".into(), |len| len.to_string()),
                row.claimed_level.to_string(),
                row.estimated_level.map_or(row.without_a_level.into(), |bits| format!("{bits:.0}")),
                row.status,
                row.description.into(),
            ]
        }),
    )?;
    print::line(
        "\nSizes are in bytes, and levels in bits. \"today\" is the cheapest classical attack, \
         mostly by our own\nmodels; `mqsig estimate --scheme SET` gives the sources. Only a candidate has no \
         known break,\nand it is not a standard. The levels 128, 192 and 256 stand for NIST's 143, 207 and 272 \
         bits of gates.",
    )
}
