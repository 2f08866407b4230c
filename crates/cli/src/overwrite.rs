//! Which files a command may replace.

use std::{collections::HashMap, fs::File, path::Path};

use anyhow::{Result, bail, ensure};
use mqsig::{AnySignature, ring::AnyRingSignature};
use zeroize::Zeroizing;

use crate::{
    arguments::Format,
    encoding::Stored,
    identity::{ContentHash, Identity},
    input::read_limited,
    password::Source,
};

const EXISTS: &str = "already exists; use --force to overwrite it";
pub const PASSWORD_FILE: &str = "password file";
pub const MESSAGE: &str = "message";

/// Which existing files may be replaced without `--force`.
pub enum Replace {
    Nothing,
    /// A PEM signature of any set, or a raw one in this format whose name ends in `.sig`, or an empty file.
    Signature(Format),
    /// A man page, or an empty file.
    ManPage,
    /// The file that the command has read, as long as it still has this hash.
    Unchanged(ContentHash),
}

/// What one command's outputs may replace.
pub struct Rules {
    force: bool,
    replace: Replace,
    inputs: HashMap<Identity, &'static str>,
    /// An input that came through a pipe, so that only its contents show which file it was.
    piped: Option<(ContentHash, &'static str)>,
}

impl Rules {
    pub fn new(force: bool, replace: Replace) -> Self {
        Self { force, replace, inputs: HashMap::new(), piped: None }
    }

    /// Protects the command's `inputs` from being replaced, even with `--force`. This covers a file that is
    /// redirected to standard input. `role` names them in an error.
    pub fn sparing(
        mut self,
        role: &'static str,
        inputs: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Self {
        for file in inputs.into_iter().filter_map(|path| Identity::of_input(path.as_ref())) {
            self.inputs.entry(file).or_insert(role);
        }
        self
    }

    pub fn sparing_secret_key(self, source: &Source) -> Self {
        self.sparing_input(source, "secret key")
    }

    /// Protects a file that was read whole, even through a pipe, and the file that holds its password.
    pub fn sparing_input(self, source: &Source, role: &'static str) -> Self {
        let piped = Identity::of_input(&source.path).is_none().then_some((source.hash, role));
        Self { piped, ..self }
            .sparing(role, [&source.path])
            .sparing(PASSWORD_FILE, &source.password_file)
    }

    pub fn check_is_no_input(&self, file: &Path) -> Result<()> {
        let role = Identity::of_file(file).and_then(|file| self.inputs.get(&file).copied());
        let piped = self.piped.filter(|&(hash, _)| has_hash(file, hash));
        match role.or(piped.map(|(_, role)| role)) {
            Some(role) => bail!("the output would overwrite the {role}"),
            None => Ok(()),
        }
    }

    /// Refuses standard output that is redirected to an input, as in `>> a.key`, which would make the key
    /// unreadable. Appending to a message is allowed.
    pub fn check_standard_output(&self) -> Result<()> {
        match Identity::of_standard_output().and_then(|file| self.inputs.get(&file)) {
            Some(&role) if role != MESSAGE => bail!("the output would be added to the {role}"),
            _ => Ok(()),
        }
    }

    pub fn check_is_forced(&self) -> Result<()> {
        ensure!(self.force, EXISTS);
        Ok(())
    }

    /// Refuses unless the regular file `file` may be replaced. `named` is the path that it has, or had before
    /// it was moved aside.
    pub fn check_may_replace(&self, file: &Path, named: &Path) -> Result<()> {
        let (may_go, kind) = match &self.replace {
            _ if self.force => return Ok(()),
            Replace::Nothing => bail!(EXISTS),
            &Replace::Unchanged(hash) => {
                ensure!(has_hash(file, hash), "was changed while this command ran");
                return Ok(());
            }
            Replace::Signature(format) => (
                holds_only_a_signature(file, named, format),
                "holds something other than a signature",
            ),
            Replace::ManPage => {
                (read_limited(file).is_ok_and(|bytes| is_man_page(&bytes)), "is not a man page")
            }
        };
        match File::open(file) {
            _ if may_go => Ok(()),
            Ok(_) => bail!("{EXISTS} (it {kind})"),
            Err(error) => bail!("{EXISTS} (it cannot be read: {error})"),
        }
    }
}

fn has_hash(file: &Path, hash: ContentHash) -> bool {
    file.is_file() && read_limited(file).is_ok_and(|contents| ContentHash::of(&contents) == hash)
}

/// Whether nothing but an earlier signature would be lost with the regular file `file`.
pub fn holds_only_a_signature(file: &Path, named: &Path, format: &Format) -> bool {
    let Ok(bytes) = read_limited(file) else { return false };
    let is_raw = || {
        // A raw signature has no label, so any file of the right length looks like one.
        named.as_os_str().as_encoded_bytes().ends_with(b".sig")
            && (format.decode::<AnySignature>(&bytes).is_ok()
                || format.decode::<AnyRingSignature>(&bytes).is_ok())
    };
    bytes.is_empty()
        || is_bare_pem::<AnySignature>(&bytes)
        || is_bare_pem::<AnyRingSignature>(&bytes)
        || (format.raw && is_raw() && mqsig::pem::identify(&*bytes).is_err())
}

/// Whether `bytes` hold one PEM block of a `T`, and nothing else. Reading ignores text around a block, so
/// this compares the file with what writing the value would give.
fn is_bare_pem<T: Stored>(bytes: &[u8]) -> bool {
    let visible = |bytes: &[u8]| {
        let mut text = Zeroizing::new(encoding_rs::UTF_8.decode(bytes).0.into_owned());
        text.retain(|c| !c.is_whitespace());
        text
    };
    let value = Format::PEM.decode::<T>(bytes);
    value.is_ok_and(|value| visible(bytes) == visible(&value.encode(false)))
}

/// Whether a file is empty or a man page. A man page has a `.TH` line, with only formatter requests above it.
fn is_man_page(bytes: &[u8]) -> bool {
    let lines = bytes.split(|&byte| byte == b'\n').filter(|line| !line.trim_ascii().is_empty());
    let mut requests = lines.take_while(|line| matches!(line[0], b'.' | b'\''));
    bytes.is_empty() || requests.any(|line| line.starts_with(b".TH "))
}
