//! Every byte that the program writes, except its notes on standard error.
//!
//! A command states its [`Rules`], and resolves each path once, to an [`Output`]. Resolving refuses
//! early, which spares the user a long wait. The step that gives a file its name applies the rules
//! again, to whatever is there by then, and that is what keeps files safe.
//!
//! For files that belong together, resolve each to a [`Destination`]. *Stage* them, which creates each
//! without its final name. Then write to them, and pass them to [`commit`].

mod commit;
mod destination;
mod rename;
mod staged;
mod sync;

use std::{
    fs::File,
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
pub use commit::commit;
pub use destination::{Destination, ends_in_a_name};
pub use staged::Access;

use crate::{input::name, overwrite::Rules};

/// Where one result goes. Only a `File` is ever replaced.
pub enum Output<'a> {
    Stdout,
    Stderr,
    /// A pipe or a device.
    Stream(PathBuf),
    /// A file that is reached through an open descriptor, such as `/dev/fd/3`. Output is appended to it.
    Descriptor(PathBuf),
    File(Destination<'a>),
}

impl<'a> Output<'a> {
    pub fn resolve(path: &Path, rules: &'a Rules) -> Result<Self> {
        let output = destination::resolve(path, rules).with_context(|| name(path))?;
        if let Self::Stdout = output {
            rules.check_standard_output().context("standard output")?;
        }
        Ok(output)
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self, Self::Stdout) && io::stdout().is_terminal()
    }

    /// Writes contents that are not secret.
    pub fn write(&self, contents: &[u8]) -> Result<()> {
        self.write_with(Access::Anyone, |writer| writer.write_all(contents))
    }

    /// Lets `fill` write contents of any size. If it fails, a file keeps its old contents.
    pub fn write_with(
        &self,
        access: Access,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        match self {
            Self::Stdout => standard_output()
                .and_then(|mut stream| fill(&mut stream).and_then(|()| stream.flush()))
                .context("standard output"),
            Self::Stderr => fill(&mut io::stderr().lock()).context("standard error"),
            Self::Stream(path) => {
                let write = || {
                    let mut stream = File::options().write(true).open(path)?;
                    ensure!(!stream.metadata()?.is_file(), "has become a regular file");
                    Ok(fill(&mut stream)?)
                };
                write().with_context(|| name(path))
            }
            Self::Descriptor(path) => {
                let file = File::options().append(true).open(path);
                file.and_then(|mut file| fill(&mut file)).with_context(|| name(path))
            }
            Self::File(destination) => {
                let mut staged = destination.stage(access)?;
                fill(&mut staged).with_context(|| destination.name())?;
                commit(vec![staged])
            }
        }
    }
}

/// Whether the file system lacks an operation. Some, such as NFS, report it as invalid.
fn is_unsupported(error: &io::Error) -> bool {
    // The standard library has no kind for ENOTTY and ENOTSUP on macOS, nor for ERROR_INVALID_FUNCTION and
    // ERROR_NOT_SUPPORTED on Windows.
    let code = error.raw_os_error();
    matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
        || (cfg!(target_vendor = "apple") && matches!(code, Some(25 | 45)))
        || (cfg!(windows) && matches!(code, Some(1 | 50)))
}

/// Standard output, bypassing the standard library's buffer. That would split a write, and keep a copy of a
/// shared key.
#[cfg(unix)]
fn standard_output() -> io::Result<impl Write> {
    std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned().map(File::from)
}

/// A Windows console needs the standard library to convert the text.
#[cfg(not(unix))]
fn standard_output() -> io::Result<impl Write> {
    Ok(io::stdout().lock())
}
