//! `release verify`.

use anyhow::{Context, Result};
use mqsig::Backend;
use serde::Serialize;

use super::{
    comparison::{self, Problem, Selection},
    signers,
    statement::Statement,
};
use crate::{
    arguments::ReleaseVerify,
    input::{check_one_standard_input, name, read_limited},
    print::{self, FileName},
    text::one_line,
    trust::{Key, KeyFiles},
};

#[derive(Default, Serialize)]
struct Report {
    valid: bool,
    /// These are missing unless enough keys have signed.
    name: Option<String>,
    version: Option<String>,
    files: Option<usize>,
    /// How many of those files were found as listed.
    matching: usize,
    signers: Vec<Signer>,
    problems: Vec<Problem>,
}

#[derive(Serialize)]
struct Signer {
    key: FileName,
    fingerprint: String,
    set: String,
    status: String,
}

impl Signer {
    fn of(key: &Key<'_>) -> Self {
        let (set, status) = (key.set().to_string(), key.set().status().to_string());
        Self {
            key: FileName::of(key.path),
            fingerprint: key.fingerprint().to_string(),
            set,
            status,
        }
    }
}

pub fn verify(arguments: &ReleaseVerify, backend: Backend) -> Result<()> {
    let ReleaseVerify { trust, manifest, format, .. } = arguments;
    check_one_standard_input(trust.public.iter().chain([manifest]))?;
    let mut files = KeyFiles::read(trust, format)?;
    let keys = files.keys(backend)?;
    let envelope = signers::open(manifest, &read_limited(manifest)?)?;
    let signers = signers::find(&envelope, &keys, backend);

    let (mut report, threshold) = (Report::default(), arguments.threshold.get());
    if signers.len() < threshold {
        report.problems.push(signers::shortfall(
            &envelope,
            manifest,
            &keys,
            signers.len(),
            threshold,
        ));
    } else {
        // in-toto tells a verifier to ignore the fields that it does not know.
        let (statement, _) = Statement::parse(&envelope.payload_type, &envelope.payload)
            .with_context(|| name(manifest))?;
        drop(envelope);
        report = compare(arguments, statement)?;
    }
    report.signers = signers.iter().map(|key| Signer::of(key)).collect();

    for (index, key) in signers.iter().enumerate() {
        if signers[..index].iter().all(|other| other.set() != key.set()) {
            format.warn_unless_chosen(key.set());
        }
    }
    if arguments.json {
        print::json(&report)?;
    } else if !arguments.quiet {
        print_summary(&report, &signers)?;
    }
    comparison::report(&report.problems)
}

fn compare(arguments: &ReleaseVerify, statement: Statement) -> Result<Report> {
    let ReleaseVerify { manifest, name, version, paths, .. } = arguments;
    let selection = match &paths[..] {
        [folder] if folder.is_dir() => Selection::of_folder(folder, manifest)?,
        _ => Selection::of_files(paths, manifest, &statement)?,
    };
    let mut problems =
        comparison::of_labels(&statement, manifest, name.as_deref(), version.as_deref());
    let (matching, of_files) = selection.compare(&statement)?;
    problems.extend(of_files);
    let Statement { name, version, files } = statement;
    Ok(Report {
        valid: problems.is_empty(),
        name: Some(name),
        version: Some(version),
        files: Some(files.len()),
        matching,
        signers: Vec::new(),
        problems,
    })
}

fn print_summary(report: &Report, signers: &[&Key<'_>]) -> Result<()> {
    let labels = [("name", &report.name), ("version", &report.version)];
    let mut fields = Vec::from_iter(
        labels.into_iter().filter_map(|(what, text)| Some((what, one_line(text.as_ref()?)))),
    );
    fields.extend(signers.iter().map(|key| ("signed by", key.label())));
    fields.extend(report.files.map(|all| ("files", format!("{} of {all} match", report.matching))));
    let verdict = match report.valid {
        true if report.files == Some(report.matching) => "valid",
        true => "valid, for the files that were checked",
        false => "not valid",
    };
    fields.push(("verdict", verdict.into()));
    print::fields(fields)
}
