//! An in-toto Statement of version 1, with the release predicate.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use packageurl::PackageUrl;
use serde::{Deserialize, Serialize};

use super::json::{self, Object, brief};

/// Of each list, the first is the one that we write.
pub const PAYLOAD_TYPES: [&str; 2] =
    ["application/vnd.in-toto+json", "application/vnd.in-toto.release+json"];
const PREDICATE_TYPES: [&str; 2] =
    ["https://in-toto.io/attestation/release/v0.1", "https://in-toto.io/attestation/release/v0.2"];
const STATEMENT_TYPE: &str = "https://in-toto.io/Statement/v1";

/// The most bytes of a release's name, and of its version.
const MAX_LABEL: usize = 255;
/// The most bytes of a file's path.
const MAX_PATH: usize = 4096;

pub type Sha256 = [u8; 32];

#[derive(Debug, PartialEq)]
pub struct Statement {
    pub name: String,
    pub version: String,
    /// By their paths, which have `/` between their parts.
    pub files: BTreeMap<String, Sha256>,
}

#[derive(Deserialize, Serialize)]
struct Stored {
    #[serde(rename = "_type")]
    kind: String,
    subject: Vec<Object<Subject>>,
    #[serde(rename = "predicateType")]
    predicate_type: String,
    predicate: Object<Predicate>,
}

/// The types are read first, because another kind of statement has other fields.
#[derive(Deserialize)]
struct Types {
    #[serde(rename = "_type")]
    kind: String,
    #[serde(rename = "predicateType")]
    predicate_type: String,
}

#[derive(Deserialize, Serialize)]
struct Subject {
    name: String,
    digest: Object<Digests>,
}

#[derive(Deserialize, Serialize)]
struct Digests {
    #[serde(with = "hex")]
    sha256: Sha256,
}

#[derive(Deserialize, Serialize)]
struct Predicate {
    purl: String,
}

impl Statement {
    /// A release with no files yet.
    pub fn new(name: &str, version: &str) -> Result<Self> {
        for (what, text) in [("name", name), ("version", version)] {
            ensure!(
                (1..=MAX_LABEL).contains(&text.len()),
                "a release's {what} must have 1 to {MAX_LABEL} bytes"
            );
        }
        ensure!(!version.contains('/'), "a release's version cannot have a slash");
        Ok(Self { name: name.into(), version: version.into(), files: BTreeMap::new() })
    }

    pub fn add(&mut self, path: String, digest: Sha256) -> Result<()> {
        ensure!(
            path.len() <= MAX_PATH,
            "the path {:?} has more than {MAX_PATH} bytes",
            brief(&path)
        );
        let stays_inside =
            path.split('/').all(|part| !matches!(part, "" | "." | "..")) && !path.contains('\0');
        ensure!(stays_inside, "the path {:?} is not a plain path inside the folder", brief(&path));
        ensure!(!self.files.contains_key(&path), "the path {:?} is listed twice", brief(&path));
        self.files.insert(path, digest);
        Ok(())
    }

    /// Reads a payload, and also returns its first field that is unknown here.
    pub fn parse(payload_type: &str, payload: &[u8]) -> Result<(Self, Option<String>)> {
        let check = |what: &str, found: &str, known: &[&str]| {
            ensure!(
                known.contains(&found),
                "its {what} is {:?}, and not {}",
                brief(found),
                known[0]
            );
            Ok(())
        };
        check("payload type", payload_type, &PAYLOAD_TYPES)?;
        let (Object::<Types>(types), _) = json::parse(payload).context("its statement")?;
        check("statement type", &types.kind, &[STATEMENT_TYPE])?;
        check("predicate type", &types.predicate_type, &PREDICATE_TYPES)?;

        let (Object::<Stored>(stored), unknown) = json::parse(payload).context("its statement")?;
        let text = &stored.predicate.0.purl;
        // The parser drops a qualifier that it cannot read, so this looks at the text.
        let is_plain = text.len() <= 8 * MAX_LABEL
            && text
                .strip_prefix("pkg:generic/")
                .is_some_and(|rest| !rest.contains(['/', '?', '#']));
        let Some(url) = is_plain.then(|| text.parse::<PackageUrl<'_>>().ok()).flatten() else {
            bail!("its package URL is {:?}, and not pkg:generic/NAME@VERSION", brief(text));
        };
        let mut statement = Self::new(url.name(), url.version().unwrap_or_default())?;
        for Object(Subject { name, digest }) in stored.subject {
            statement.add(name, digest.0.sha256)?;
        }
        ensure!(!statement.files.is_empty(), "it lists no file");
        Ok((statement, unknown))
    }

    pub fn to_payload(&self) -> Result<Vec<u8>> {
        let purl = PackageUrl::new("generic", &self.name)?.with_version(&self.version)?.to_string();
        let subject = |(name, &sha256): (&String, _)| {
            Object(Subject { name: name.clone(), digest: Object(Digests { sha256 }) })
        };
        Ok(serde_json::to_vec(&Stored {
            kind: STATEMENT_TYPE.into(),
            subject: self.files.iter().map(subject).collect(),
            predicate_type: PREDICATE_TYPES[0].into(),
            predicate: Object(Predicate { purl }),
        })?)
    }
}
