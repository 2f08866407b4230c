//! How a release on the disk differs from its statement.

use std::{
    collections::HashSet,
    io::ErrorKind,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::{
    folder::{self, Entry, Manifest},
    statement::Statement,
};
use crate::{Reported, identity::Identity, input::name, print::FileName};

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    OtherKey,
    ChangedManifest,
    TooFewKeys,
    OtherName,
    OtherVersion,
    Changed,
    Missing,
    Added,
    Unreadable,
}

#[derive(Serialize)]
pub struct Problem {
    kind: Kind,
    path: Option<FileName>,
    message: String,
}

impl Problem {
    pub fn of_manifest(kind: Kind, manifest: &Path, cause: &str) -> Self {
        Self { kind, path: None, message: format!("{}: {cause}", name(manifest)) }
    }

    fn of_file(kind: Kind, relative: &Path, cause: &str) -> Self {
        Self {
            kind,
            path: Some(FileName::exact(relative)),
            message: format!("{}: {cause}", relative.display()),
        }
    }
}

/// Gives each problem a line on standard error, and fails if there is any.
pub fn report(problems: &[Problem]) -> Result<()> {
    problems.iter().for_each(|problem| crate::note(&problem.message));
    let status =
        problems.iter().map(|problem| 1 + u8::from(problem.kind == Kind::Unreadable)).max();
    status.map_or(Ok(()), |status| Err(Reported(status).into()))
}

pub fn of_labels(
    statement: &Statement,
    manifest: &Path,
    name: Option<&str>,
    version: Option<&str>,
) -> Vec<Problem> {
    let labels = [
        (Kind::OtherName, "name", &statement.name, name),
        (Kind::OtherVersion, "version", &statement.version, version),
    ];
    let differs = |(kind, what, found, expected): (_, _, &String, Option<&str>)| {
        let expected = expected.filter(|expected| expected != found)?;
        Some(Problem::of_manifest(
            kind,
            manifest,
            &format!("has the {what} {found:?}, and not {expected:?}"),
        ))
    };
    labels.into_iter().filter_map(differs).collect()
}

/// The files that are to be compared.
pub struct Selection {
    pub entries: Vec<Entry>,
    /// The paths from the release's folder at which, or under which, a listed file must be found.
    scopes: HashSet<PathBuf>,
}

impl Selection {
    pub fn of_folder(folder: &Path, manifest: &Path) -> Result<Self> {
        Ok(Self::without(manifest, folder::list_folder(folder)?, [PathBuf::new()].into()))
    }

    /// Some files, by their paths from the manifest's folder. A wildcard may have put folders among them.
    pub fn of_files(paths: &[PathBuf], manifest: &Path, statement: &Statement) -> Result<Self> {
        let base = folder::real_parent(manifest).with_context(|| name(manifest))?;
        let (mut entries, mut scopes) = (Vec::new(), HashSet::new());
        let mut lacks_a_file = false;
        for path in paths {
            let real = folder::locate(path, &base).with_context(|| name(path))?;
            let relative = real.strip_prefix(&base).ok().with_context(|| {
                format!(
                    "{}: is outside the manifest's folder, so it has no path in the release",
                    name(path)
                )
            })?;
            let is_absent =
                real.symlink_metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound);
            if is_absent
                && folder::subject(relative).is_some_and(|it| statement.files.contains_key(&it))
            {
                lacks_a_file = true;
            } else {
                entries.extend(folder::list_part(&real, relative)?);
            }
            scopes.insert(relative.into());
        }
        entries.sort_unstable_by(|a, b| a.relative.cmp(&b.relative));
        entries.dedup_by(|a, b| a.relative == b.relative);
        let selection = Self::without(manifest, entries, scopes);
        ensure!(
            lacks_a_file || !selection.entries.is_empty(),
            "there is no file to check besides the manifest"
        );
        Ok(selection)
    }

    fn without(manifest: &Path, mut entries: Vec<Entry>, scopes: HashSet<PathBuf>) -> Self {
        let manifest = Manifest::new(manifest, Identity::of_standard_input);
        entries.retain(|entry| !manifest.is(entry));
        Self { entries, scopes }
    }

    /// The number of files that are as listed, and the problems. An added file is not even opened.
    pub fn compare(&self, statement: &Statement) -> Result<(usize, Vec<Problem>)> {
        let (mut problems, mut found, mut listed, mut digests) =
            (Vec::new(), HashSet::new(), Vec::new(), Vec::new());
        for entry in &self.entries {
            let subject = folder::subject(&entry.relative)
                .and_then(|subject| statement.files.get_key_value(&subject));
            found.extend(subject.map(|(path, _)| path));
            let (kind, cause) = match (subject, entry.flaw()) {
                (Some((_, digest)), None) => {
                    listed.push(entry);
                    digests.push(digest);
                    continue;
                }
                (Some(_), Some(flaw)) => (Kind::Changed, format!("changed: it {flaw}")),
                (None, Some(flaw)) => (Kind::Added, format!("added: it {flaw}")),
                (None, None) if self.is_whole() => {
                    (Kind::Added, "added: the manifest does not list it".into())
                }
                (None, None) => (
                    Kind::Added,
                    "added: the manifest lists no such path from its own folder".into(),
                ),
            };
            problems.push(Problem::of_file(kind, &entry.relative, &cause));
        }
        let mut matching = 0;
        for ((entry, expected), digest) in listed.iter().zip(digests).zip(folder::hash(&listed)?) {
            match digest {
                Ok(digest) if digest == *expected => matching += 1,
                Ok(_) => problems.push(Problem::of_file(Kind::Changed, &entry.relative, "changed")),
                Err(error) => {
                    let cause = format!("cannot be read: {}", error.root_cause());
                    problems.push(Problem::of_file(Kind::Unreadable, &entry.relative, &cause));
                }
            }
        }
        let absent = statement.files.keys().filter(|path| !found.contains(path)).map(Path::new);
        let missing = absent.filter(|path| self.is_in_scope(path));
        problems.extend(missing.map(|path| Problem::of_file(Kind::Missing, path, "missing")));
        Ok((matching, problems))
    }

    fn is_whole(&self) -> bool {
        self.scopes.contains(Path::new(""))
    }

    fn is_in_scope(&self, path: &Path) -> bool {
        self.is_whole() || path.ancestors().any(|above| self.scopes.contains(above))
    }
}
