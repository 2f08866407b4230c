//! What `verify` says of each input, and its exit status.

use std::path::Path;

use anyhow::Result;
use mqsig::Set;
use serde::Serialize;

use crate::{
    Reported,
    arguments::Verify,
    input::name,
    print::{self, FileName},
    secrets, text,
    trust::Key,
};

pub enum Outcome<'a> {
    Valid(&'a Key<'a>),
    /// With the keys that were tried.
    NotValid(Vec<&'a Key<'a>>),
    Unchecked(anyhow::Error),
}

#[derive(Default, Serialize)]
struct Row {
    input: Option<FileName>,
    /// Missing if the input could not be checked.
    valid: Option<bool>,
    key: Option<FileName>,
    fingerprint: Option<String>,
    set: Option<String>,
    /// How that set stands against the known attacks.
    status: Option<String>,
    /// The definition of the key's set, if that is a custom one.
    parameters: Option<String>,
    /// The fingerprints of the keys that refused it.
    tried: Vec<String>,
    error: Option<String>,
}

pub struct Report<'a> {
    arguments: &'a Verify,
    has_one_key: bool,
    rows: Vec<Row>,
    /// The sets of the keys that accepted a signature.
    relied_on: Vec<Set>,
    status: u8,
}

impl<'a> Report<'a> {
    pub fn new(arguments: &'a Verify, has_one_key: bool) -> Self {
        Self { arguments, has_one_key, rows: Vec::new(), relied_on: Vec::new(), status: 0 }
    }

    pub fn add(&mut self, path: &Path, outcome: Outcome<'_>) -> Result<()> {
        let (Verify { quiet, json, .. }, input) = (self.arguments, name(path));
        if let Outcome::Valid(key) = outcome
            && !self.relied_on.contains(key.set())
        {
            self.relied_on.push(*key.set());
        }
        let row = match outcome {
            Outcome::Valid(key) if *json => Row {
                valid: Some(true),
                key: Some(FileName::of(key.path)),
                fingerprint: Some(key.fingerprint().to_string()),
                set: Some(key.set().to_string()),
                status: Some(key.set().status().to_string()),
                parameters: key.set().is_custom().then(|| key.set().definition()),
                ..Row::default()
            },
            Outcome::Valid(_) if *quiet => return Ok(()),
            Outcome::Valid(_) if self.has_one_key && self.arguments.files().len() == 1 => {
                return print::line(&format!("{input}: the signature is valid"));
            }
            Outcome::Valid(key) => {
                return print::line(&format!(
                    "{input}: the signature is valid (key {})",
                    key.label()
                ));
            }
            Outcome::NotValid(keys) => {
                let each = Vec::from_iter(keys.iter().map(|key| key.label()));
                crate::note(&format!(
                    "{input}: the signature is not valid (tried {})",
                    each.join(", ")
                ));
                self.status = self.status.max(1);
                let tried = keys.iter().map(|key| key.fingerprint().to_string()).collect();
                Row { valid: Some(false), tried, ..Row::default() }
            }
            Outcome::Unchecked(error) => {
                let error = format!("{error:#}");
                // The file at fault may be a signature that is named nothing like its input.
                let names_input =
                    self.arguments.files().len() == 1 || error.starts_with(&format!("{input}: "));
                crate::note(&if names_input { error.clone() } else { format!("{input}: {error}") });
                self.status = 2;
                let is_withheld = secrets::is_in_path(path) && !secrets::is_a_pasted_key(path);
                let real_name = text::one_line(&path.to_string_lossy());
                let error = if is_withheld { error.replacen(&input, &real_name, 1) } else { error };
                Row { error: Some(error), ..Row::default() }
            }
        };
        self.rows.push(Row { input: Some(FileName::of(path)), ..row });
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        self.relied_on.iter().for_each(|set| self.arguments.format.warn_unless_chosen(set));
        if self.arguments.json {
            print::json(&self.rows)?;
        }
        if self.status == 0 { Ok(()) } else { Err(Reported(self.status).into()) }
    }
}
