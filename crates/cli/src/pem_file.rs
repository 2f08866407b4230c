//! What a PEM file or a standard key file says of itself, whatever the command's options are.

use anyhow::{Result, anyhow};
use mqsig::{Error, Set, pem};

/// The set that a file claims to be of.
pub fn set(bytes: &[u8]) -> Result<Set> {
    let (_, name) = pem::identify(bytes).map_err(|error| explain_text(error, is_blank(bytes)))?;
    claimed_set(&name, bytes)
}

/// The set of this `name`. It is a custom one if the file has a definition.
pub fn claimed_set(name: &str, bytes: &[u8]) -> Result<Set> {
    match pem::definition(bytes)? {
        Some(definition) => Ok(Set::define(name, &definition).map_err(Error::from)?),
        None => Ok(*Set::find(name)?),
    }
}

/// Whether a file is meant to be PEM or a standard key file, even if it is damaged.
pub fn is_pem(bytes: &[u8]) -> bool {
    pem::identify(bytes) != Err(Error::NotPem)
}

/// Whether a file is a whole PKCS#8 or SubjectPublicKeyInfo.
pub fn is_standard_key(bytes: &[u8]) -> bool {
    let converted = pem::from_utf_16(bytes);
    let text = converted.as_deref().map_or(bytes, Vec::as_slice);
    matches!(pem::identify(text), Ok(_) | Err(Error::UnknownRound { .. }))
        && !has_label(text, "MQSIG ")
}

/// Whether a block's label starts so. This goes by the dashes, so as not to branch on a secret's letters.
pub fn has_label(text: &[u8], start: &str) -> bool {
    let begin = format!("-----BEGIN {start}");
    memchr::memmem::find_iter(text, "-----").any(|at| text[at..].starts_with(begin.as_bytes()))
}

pub fn is_blank(bytes: &[u8]) -> bool {
    pem::from_utf_16(bytes).as_deref().map_or(bytes, Vec::as_slice).trim_ascii().is_empty()
}

pub fn explain_text(error: Error, is_empty: bool) -> anyhow::Error {
    match error {
        Error::NotPem if is_empty => anyhow!("{error}, because it is empty"),
        Error::NotPem => anyhow!("{error}; for a bare encoding use --raw --scheme SET"),
        Error::UnknownRound { .. } => anyhow!("{error} with --scheme"),
        // The definition is left out, so that nobody pastes a forger's numbers.
        Error::CustomSet => anyhow!(
            "{error} with --scheme NAME:DEFINITION. Do that only with numbers that you have from a source you trust, and not from this file"
        ),
        error => error.into(),
    }
}
