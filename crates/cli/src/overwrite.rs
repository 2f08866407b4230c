//! Which files a command may replace.

use std::{collections::HashMap, fs::File, path::Path};

use anyhow::{Result, bail, ensure};
use mqsig::{AnySignature, Fingerprint, pem::from_utf_16, ring::AnyRingSignature};
use zeroize::Zeroizing;

use crate::{
    arguments::Format,
    encoding::Stored,
    identity::{ContentHash, Identity},
    input::peek,
    password::Source,
    streams::Stream,
};

const EXISTS: &str = "already exists; use --force to overwrite it";
pub const PASSWORD_FILE: &str = "password file";
pub const MESSAGE: &str = "message";

/// Which existing files may be replaced without `--force`.
#[allow(clippy::large_enum_variant, reason = "there is one for each output file")]
pub enum Replace {
    Nothing,
    /// A PEM signature of any set, or a raw one in this format whose name ends in `.sig`, or an empty file.
    Signature(Format),
    /// A manifest that no other key has signed, or an empty file.
    ManifestBy(Fingerprint),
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
    /// The inputs that came through pipes, so that only their contents show which files they were.
    piped: Vec<(Stream, &'static str)>,
}

impl Rules {
    pub fn new(force: bool, replace: Replace) -> Self {
        Self { force, replace, inputs: HashMap::new(), piped: Vec::new() }
    }

    /// Protects the command's `inputs` from being replaced, even with `--force`. This covers a file that is
    /// redirected to standard input, and one that is piped in and read whole. `role` names them in an error.
    pub fn sparing(
        mut self,
        role: &'static str,
        inputs: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Self {
        for path in inputs {
            match Identity::of_input(path.as_ref()) {
                Some(file) => _ = self.inputs.entry(file).or_insert(role),
                None => self.piped.extend(Stream::at(path.as_ref()).map(|stream| (stream, role))),
            }
        }
        self
    }

    pub fn sparing_secret_key(self, source: &Source) -> Self {
        self.sparing_input(source, "secret key")
    }

    /// Protects a file, and the file that holds its password.
    pub fn sparing_input(self, source: &Source, role: &'static str) -> Self {
        self.sparing(role, [&source.path]).sparing(PASSWORD_FILE, &source.password_file)
    }

    pub fn check_is_no_input(&self, file: &Path) -> Result<()> {
        let role = Identity::of_file(file).and_then(|file| self.inputs.get(&file).copied());
        let piped = self
            .piped
            .iter()
            .find(|(stream, _)| stream.hash().is_some_and(|hash| has_hash(file, hash)));
        match role.or(piped.map(|&(_, role)| role)) {
            Some(role) => bail!("the output would overwrite the {role}"),
            None => Ok(()),
        }
    }

    /// Whether running the command again would make up for an output that a power cut destroyed.
    pub fn outputs_can_be_made_again(&self) -> bool {
        matches!(self.replace, Replace::Signature(_) | Replace::ManPage)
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
            &Replace::ManifestBy(key) => (
                crate::release::holds_only_a_manifest_by(key, file),
                "is not a manifest that only this key has signed",
            ),
            Replace::ManPage => {
                (peek(file).is_some_and(|bytes| is_man_page(&bytes)), "is not a man page")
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
    peek(file).is_some_and(|contents| ContentHash::of(&contents) == hash)
}

/// Whether nothing but an earlier signature would be lost with the regular file `file`.
pub fn holds_only_a_signature(file: &Path, named: &Path, format: &Format) -> bool {
    let Some(bytes) = peek(file) else { return false };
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
        let converted = from_utf_16(bytes);
        let text = String::from_utf8_lossy(converted.as_deref().map_or(bytes, Vec::as_slice));
        let mut text = Zeroizing::new(text.into_owned());
        text.retain(|c| !c.is_whitespace() && c != '\u{feff}');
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
