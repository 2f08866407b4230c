//! Listing and hashing the files of a release. No link is followed.

use std::{
    fs::{File, FileType},
    io::{self, ErrorKind, IsTerminal, Read},
    path::{Path, PathBuf},
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use sha2::Digest;
use walkdir::WalkDir;

use super::statement::Sha256;
use crate::{
    identity::Identity,
    input::{is_standard, name},
    progress,
};

/// Something in a folder, other than a folder.
pub struct Entry {
    pub path: PathBuf,
    /// Its path from the release's folder.
    pub relative: PathBuf,
    kind: FileType,
}

impl Entry {
    /// Why it cannot be part of a release.
    pub fn flaw(&self) -> Option<&'static str> {
        if self.kind.is_symlink() {
            Some("is a link")
        } else if !self.kind.is_file() {
            Some("is a special file, such as a pipe or a device")
        } else {
            self.relative.to_str().is_none().then_some("has a name that is not UTF-8")
        }
    }
}

/// The name that a path from the release's folder has in a statement, if it can have one.
pub fn subject(relative: &Path) -> Option<String> {
    let parts = relative.iter().map(|part| part.to_str());
    parts.collect::<Option<Vec<_>>>().map(|parts| parts.join("/"))
}

/// Recognises the manifest among a folder's entries.
pub enum Manifest {
    At(PathBuf),
    /// A file that a standard stream is redirected to.
    Stream(Identity),
    Elsewhere,
}

impl Manifest {
    /// `standard` is the stream that `-` stands for.
    pub fn new(path: &Path, standard: fn() -> Option<Identity>) -> Self {
        match is_standard(path) {
            true => standard().map_or(Self::Elsewhere, Self::Stream),
            false => path.canonicalize().map_or(Self::Elsewhere, Self::At),
        }
    }

    pub fn is(&self, entry: &Entry) -> bool {
        match self {
            Self::At(path) => {
                entry.path.file_name() == path.file_name()
                    && real_path(&entry.path).is_ok_and(|real| real == *path)
            }
            Self::Stream(file) => {
                entry.kind.is_file() && Identity::of(&entry.path).is_ok_and(|it| it == *file)
            }
            Self::Elsewhere => false,
        }
    }
}

/// The folder that holds `path`, without links.
pub fn real_parent(path: &Path) -> io::Result<PathBuf> {
    path.parent()
        .filter(|parent| !parent.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
        .canonicalize()
}

/// The same, and then its own name, which may be a link's.
fn real_path(path: &Path) -> io::Result<PathBuf> {
    match path.file_name() {
        Some(file) => Ok(real_parent(path)?.join(file)),
        None => path.canonicalize(),
    }
}

/// Where `path` leads, if links are followed only on the way to `base`. Any other link could give one file of a release
/// the name of another, so the path ends there.
pub fn locate(path: &Path, base: &Path) -> io::Result<PathBuf> {
    let leads_to_base = |link: &Path| {
        !link.starts_with(base) && link.canonicalize().is_ok_and(|target| base.starts_with(target))
    };
    let ancestors = Vec::from_iter(path.ancestors().filter_map(|above| real_path(above).ok()));
    let link = ancestors.into_iter().rfind(|above| above.is_symlink() && !leads_to_base(above));
    link.map_or_else(|| real_path(path), Ok)
}

/// The entries of a whole release.
pub fn list_folder(folder: &Path) -> Result<Vec<Entry>> {
    let is_folder = folder.metadata().with_context(|| name(folder))?.is_dir();
    ensure!(is_folder, "{}: is not a folder", name(folder));
    list(WalkDir::new(folder), folder, Path::new(""))
}

/// The entry at `path` or those under it, if its own path from the release's folder is `relative`.
pub fn list_part(path: &Path, relative: &Path) -> Result<Vec<Entry>> {
    list(WalkDir::new(path).follow_root_links(false), path, relative)
}

fn list(walk: WalkDir, root: &Path, relative: &Path) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    for entry in walk {
        let entry = entry.map_err(|error| {
            let place = name(error.path().unwrap_or(root));
            anyhow::Error::from(error.into_io_error().unwrap_or(ErrorKind::Other.into()))
                .context(place)
        })?;
        let is_the_folder = entry.depth() == 0 && relative.as_os_str().is_empty();
        if !entry.file_type().is_dir() && !is_the_folder {
            let relative = relative.iter().chain(entry.path().strip_prefix(root)?).collect();
            entries.push(Entry { kind: entry.file_type(), relative, path: entry.into_path() });
        }
    }
    entries.sort_unstable_by(|a, b| a.relative.as_os_str().cmp(b.relative.as_os_str()));
    Ok(entries)
}

/// The digest of each entry, computed on all cores.
pub fn hash(entries: &[&Entry]) -> Result<Vec<Result<Sha256>>> {
    // Only a bar needs the sizes.
    let sizes = entries.iter().filter_map(|entry| Some(entry.path.symlink_metadata().ok()?.len()));
    let bar = progress::bar(io::stderr().is_terminal().then(|| sizes.sum()), progress::BYTES)?;
    let (start, done) = (Instant::now(), AtomicU64::new(0));
    let advance = |count: usize| {
        let done = done.fetch_add(count as u64, Relaxed);
        if start.elapsed() > progress::DELAY {
            bar.set_position(done);
        }
    };
    let new_buffer = || vec![0; 1 << 16];
    let hash_one = |buffer: &mut Vec<u8>, entry: &&Entry| {
        hash_file(&entry.path, buffer, &advance).with_context(|| name(&entry.path))
    };
    // A limit on processes may forbid threads, and Rayon's own pool would then panic.
    Ok(match rayon::ThreadPoolBuilder::new().build() {
        Ok(pool) => pool.install(|| {
            entries.par_iter().with_max_len(16).map_init(new_buffer, hash_one).collect()
        }),
        Err(_) => entries.iter().map(|entry| hash_one(&mut new_buffer(), entry)).collect(),
    })
}

fn hash_file(path: &Path, buffer: &mut [u8], advance: &dyn Fn(usize)) -> Result<Sha256> {
    // The file may have been replaced by a link or a pipe since it was listed.
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(
        &mut options,
        (rustix::fs::OFlags::NOFOLLOW | rustix::fs::OFlags::NONBLOCK).bits() as i32,
    );
    let (mut file, mut hasher) = (options.read(true).open(path)?, sha2::Sha256::new());
    ensure!(file.metadata()?.is_file(), "is no longer a regular file");
    loop {
        let count = match file.read(buffer) {
            Ok(0) => return Ok(hasher.finalize().into()),
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            result => result?,
        };
        hasher.update(&buffer[..count]);
        advance(count);
    }
}
