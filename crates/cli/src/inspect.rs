//! `inspect`.

use std::path::Path;

use anyhow::{Context, Result, bail};
use mqsig::{
    Backend, Fingerprint, Kind, Set,
    ring::{AnyRingSignature, Construction},
};
use serde::Serialize;

use crate::{
    arguments::{Format, Inspect},
    input::name,
    keys,
    pem_file::is_pem,
    print, release,
};

#[derive(Serialize)]
struct Report {
    kind: String,
    set: String,
    /// The set's definition, from which the fingerprint is hashed.
    parameters: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    members: Option<usize>,
    size: usize,
    fingerprint: String,
    /// Says what the fingerprint is of, unless that is a key.
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
    status: String,
    claimed: usize,
    today: String,
}

/// A set and a kind whose raw encoding has the same length as the file.
#[derive(Serialize)]
struct Fit {
    set: String,
    kind: String,
}

pub fn inspect(Inspect { format, unlock, json, file }: &Inspect, backend: Backend) -> Result<()> {
    let bytes = unlock.read(file)?.contents;
    if release::is_manifest(&bytes) {
        bail!("{}: is a release's manifest, which `mqsig release verify` reads", name(file));
    }
    if format.scheme.is_none() && !is_pem(&bytes) && !bytes.trim_ascii().is_empty() {
        return list_fits(&bytes, *json).with_context(|| name(file));
    }
    let report = describe(format, file, &bytes, backend).with_context(|| name(file))?;
    if *json {
        return print::json(&report);
    }
    let fields = [
        ("kind", Some(report.kind)),
        ("set", Some(report.set)),
        ("parameters", Some(report.parameters)),
        ("members", report.members.map(|count| count.to_string())),
        ("size", Some(format!("{} bytes", report.size))),
        ("fingerprint", Some(report.fingerprint)),
        ("note", report.note),
        ("status", Some(report.status)),
        ("claimed", Some(format!("{} bits", report.claimed))),
        ("today", Some(report.today)),
    ];
    print::fields(fields.into_iter().filter_map(|(name, value)| Some((name, value?))).collect())
}

/// The report on one file. For a secret key it has the public key's fingerprint, which reveals nothing new
/// about the seed.
fn describe(format: &Format, path: &Path, bytes: &[u8], backend: Backend) -> Result<Report> {
    let (kind, set) = (format.kind(path, bytes)?, format.set(bytes)?);
    let public = match kind {
        Kind::SecretKey => keys::key_pair(format, bytes, backend)?[1].encode(true),
        _ => format.decode_any(kind, bytes)?.encode(true),
    };
    let (mut members, mut estimate) = (None, estimate::Estimate::of_set(&set));
    if let Kind::RingSignature(construction) = kind {
        let signature: AnyRingSignature = format.decode(bytes)?;
        let alone = estimate::Model::default().of_family(set.family());
        estimate = alone.and_then(|alone| alone.with_ring(construction, signature.members()));
        members = Some(signature.members());
    }
    let size = match kind {
        Kind::SecretKey if !is_pem(bytes) => bytes.len(),
        Kind::SecretKey => set.seed_len(),
        _ => public.len(),
    };
    let is_key = matches!(kind, Kind::SecretKey | Kind::PublicKey);
    Ok(Report {
        kind: kind.to_string(),
        set: set.to_string(),
        parameters: set.definition(),
        members,
        size,
        fingerprint: Fingerprint::new(&set.definition(), &public).to_string(),
        note: (!is_key).then(|| {
            format!("this fingerprint is that of the {kind} itself, and is not the key's")
        }),
        status: format!("{}: {}", set.status(), set.attack()),
        claimed: set.claimed_level(),
        today: estimate
            .map_or_else(|error| format!("no estimate: {error}"), |known| known.verdict()),
    })
}

fn list_fits(bytes: &[u8], json: bool) -> Result<()> {
    #[derive(Serialize)]
    struct Report {
        size: usize,
        fits: Vec<Fit>,
    }
    let fits_of =
        |set: Set| kinds_that_fit(set, bytes).map(move |kind| Fit { set: set.to_string(), kind });
    let (size, fits) = (
        bytes.len(),
        Vec::from_iter(Set::all_with_kem().iter().map(|&&set| set).flat_map(fits_of)),
    );
    if fits.is_empty() {
        bail!(
            "not a PEM file, and no named set has a bare encoding of {size} bytes; --raw --scheme SET says more"
        );
    }
    if json {
        return print::json(&Report { size, fits });
    }
    print::line(&format!(
        "This is not PEM. As a bare encoding of {size} bytes, it could be one of these.\n"
    ))?;
    print::table(["set", "kind"], 0..0, fits.into_iter().map(|fit| [fit.set, fit.kind]))
}

fn kinds_that_fit(set: Set, bytes: &[u8]) -> impl Iterator<Item = String> {
    let lengths = [
        (Kind::SecretKey.to_string(), Some(set.seed_len())),
        (format!("expanded {}", Kind::SecretKey), set.expanded_key_len()),
        (Kind::PublicKey.to_string(), Some(set.public_key_len())),
        (set.output_kind().to_string(), Some(set.output_len())),
    ];
    let rings = Construction::ALL.iter().filter_map(move |&construction| {
        let signature = AnyRingSignature::from_bytes(&set, construction, bytes).ok()?;
        Some(format!("{} of {}", Kind::RingSignature(construction), signature.members()))
    });
    lengths
        .into_iter()
        .filter(|(_, len)| *len == Some(bytes.len()))
        .map(|(kind, _)| kind)
        .chain(rings)
}
