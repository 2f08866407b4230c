//! Giving staged files their names: all of them, or none.

use std::{
    fs::{self, File, TryLockError},
    io::ErrorKind,
    path::Path,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};

use super::{
    Destination, rename,
    staged::{Hidden, Staged},
    sync::sync,
};
use crate::{identity::Identity, input::name};

/// How long to wait for a folder's lock. This program holds the lock only for a few renames. Whoever holds it
/// longer is another program, such as `flock FOLDER mqsig ...`, which may be waiting for this one.
const LOCK_TIMEOUT: Duration = Duration::from_secs(3);

/// Gives each staged file its final name, in order. If one is refused or fails, those before it are undone.
///
/// Put last the file whose old contents matter most: it is replaced only after all the others.
pub fn commit(mut files: Vec<Staged>) -> Result<()> {
    // A sync takes far longer than a signature does.
    let is_precious = |staged: &&Staged| !staged.destination.rules.outputs_can_be_made_again();
    for staged in files.iter().filter(is_precious) {
        sync(&staged.file).with_context(|| staged.destination.name())?;
    }
    // Without a lock, two commands that write one key pair could each end up supplying one of its files.
    let lock = match &files[..] {
        [_, .., last] => lock(last.destination.folder()),
        _ => None,
    };
    let (count, mut changes) = (files.len(), Vec::new());
    let named = files.iter_mut().zip(1..).try_for_each(|(staged, number)| {
        let destination = staged.destination;
        give_name(staged, number == count, &mut changes).with_context(|| destination.name())
    });
    if named.is_err() {
        changes.into_iter().rev().for_each(Change::undo);
        return named;
    }
    drop((changes, lock));
    // The files are in place, so a failure here is no reason to report that they are not.
    for staged in files.iter().filter(is_precious) {
        // Btrfs ignores the sync of a file that has no name.
        let _ = sync(&staged.file);
        let _ = File::open(staged.destination.folder()).and_then(|folder| sync(&folder));
    }
    Ok(())
}

/// A record for undoing one rename: the destination, and the file that it replaced, if any. Dropping the
/// record deletes that old file.
struct Change<'a> {
    destination: &'a Destination<'a>,
    old: Option<Hidden>,
}

impl Change<'_> {
    fn undo(self) {
        let (path, given) = (&self.destination.path, self.destination.name());
        match self.old.map(Hidden::keep) {
            Some(old) => {
                if let Err(error) = fs::rename(&old, path) {
                    crate::note(&format!("{given}: its old file is at {}: {error}", name(&old)));
                }
            }
            None => {
                if let Err(error) = fs::remove_file(path) {
                    crate::note(&format!("{given}: its new file could not be removed: {error}"));
                }
            }
        }
    }
}

fn give_name<'a>(
    staged: &mut Staged<'a>,
    is_last: bool,
    changes: &mut Vec<Change<'a>>,
) -> Result<()> {
    let (destination, new) = (staged.destination, staged.take_hidden_name()?);
    let path = &destination.path;
    match rename::without_replacing(new.path(), path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
        result => return Ok(result.map(|()| changes.push(Change { destination, old: None }))?),
    }
    destination.check(path)?;
    // This catches links, and also a file system that ignores letter case.
    for Change { destination: earlier, .. } in changes.iter() {
        let occupant = Identity::of_file(path);
        let is_same = occupant.is_some() && occupant == Identity::of_file(&earlier.path);
        ensure!(!is_same, "is the same file as {}", earlier.name());
    }
    if rename::exchange(new.path(), path)? {
        // Another process may have replaced the file since the check above, so check what was swapped out.
        let verdict = destination.check(new.path());
        changes.push(Change { destination, old: Some(new) });
        verdict
    } else if is_last {
        // No later file can fail and need this undone, so one plain rename can replace the old file.
        Ok(fs::rename(new.path(), path)?)
    } else {
        let (old, ()) =
            Hidden::create(destination.folder(), |aside| rename::without_replacing(path, aside))?;
        let verdict = destination.check(old.path());
        changes.push(Change { destination, old: Some(old) });
        verdict?;
        Ok(rename::without_replacing(new.path(), path)?)
    }
}

/// Locks a folder until the result is dropped. `None` if it cannot be locked.
fn lock(folder: &Path) -> Option<File> {
    let (folder, start) = (File::open(folder).ok()?, Instant::now());
    loop {
        match folder.try_lock() {
            Err(TryLockError::WouldBlock) if start.elapsed() < LOCK_TIMEOUT => {
                thread::sleep(Duration::from_millis(2));
            }
            result => return result.ok().map(|()| folder),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        output::Access,
        overwrite::{Replace, Rules},
    };

    #[test]
    fn a_late_refusal_takes_back_the_earlier_files() {
        let (folder, rules) = (tempfile::tempdir().unwrap(), Rules::new(true, Replace::Nothing));
        let paths = ["old", "new", "last"].map(|name| folder.path().join(name));
        fs::write(&paths[0], "old").unwrap();
        let destinations = paths.each_ref().map(|path| Destination::resolve(path, &rules).unwrap());
        let files = destinations.each_ref().map(|file| file.stage(Access::Owner).unwrap());
        fs::create_dir(&paths[2]).unwrap();
        let error = commit(files.into()).unwrap_err();
        assert!(format!("{error:#}").ends_with("last: is a folder"));
        assert_eq!(fs::read(&paths[0]).unwrap(), b"old");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    }
}
