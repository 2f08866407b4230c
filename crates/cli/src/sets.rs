//! The ways to name a set on the command line.

use std::path::Path;

use anyhow::Context;
use mqsig::{
    Family, Set,
    layered::Scheme::{Himq3, Himq3f},
};

use crate::{input, pem_file};

/// A set's name, or `@FILE` for the set of a PEM file, or `NAME:DEFINITION` for a custom one.
pub fn parse(text: &str) -> Result<Set, String> {
    if let Some(path) = text.strip_prefix('@').map(Path::new) {
        let of_file = |bytes: &[u8]| pem_file::set(bytes).with_context(|| input::name(path));
        let set = input::read_limited(path).and_then(|bytes| of_file(&bytes));
        return set.map_err(|error| format!("{error:#}"));
    }
    if let Some((name, definition)) = text.split_once(':') {
        return Set::define(name, definition).map_err(|error| error.to_string());
    }
    Set::find(text).copied().inspect(|set| say_if_alias(text, set)).map_err(
        |error| match suggestion(text) {
            Some(set) => format!("{error}; did you mean {set}?"),
            None => format!("{error}; `mqsig list` shows the sets"),
        },
    )
}

fn say_if_alias(given: &str, set: &Set) {
    let spelled_otherwise = given.to_ascii_lowercase().replace(['-', '_'], "") != set.name();
    match set.family() {
        _ if !spelled_otherwise => {}
        Family::Hfev(_) | Family::Mayo(_) | Family::Snova(_) | Family::Uov(_) => {}
        Family::Layered(scheme) if matches!(scheme.parameters().scheme(), Himq3 | Himq3f) => {
            crate::note("HiMQ-3P is himq3f here, because every secret key is a seed");
        }
        _ => crate::note(&format!(
            "{given} is {set} here, which has SUPERCOP's numbers but not its encodings"
        )),
    }
}

/// The set that was probably meant.
fn suggestion(given: &str) -> Option<&'static Set> {
    // No set has a longer name, and comparing takes time for each letter.
    let name: String = given.to_lowercase().chars().take(100).collect();
    let likeness = |set: &Set| strsim::normalized_damerau_levenshtein(&name, set.name());
    let nearest =
        Set::all_with_kem().iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let of_family = Set::all_with_kem().iter().find(|set| set.family_name() == name);
    of_family.or(nearest.filter(|set| likeness(set) > 0.5)).copied()
}
