//! The public keys that a verifier trusts: those in the `--pub` files, unless `--fingerprint` names fewer.

use std::{cell::OnceCell, path::Path};

use anyhow::{Context, Result, ensure};
use memchr::{memmem, memrchr2};
use mqsig::{AnyVerifyingKey, AnyVerifyingKeyRef, Backend, Error, Fingerprint, Set, pem};
use zeroize::Zeroizing;

use crate::{
    arguments::{Format, Trust},
    input::{name, read_limited},
};

pub struct Key<'a> {
    pub path: &'a Path,
    pub borrowed: AnyVerifyingKeyRef<'a>,
    decoded: OnceCell<AnyVerifyingKey>,
    fingerprint: OnceCell<Fingerprint>,
}

impl Key<'_> {
    pub fn set(&self) -> &Set {
        self.borrowed.set()
    }

    pub fn decoded(&self) -> &AnyVerifyingKey {
        self.decoded.get_or_init(|| self.borrowed.to_key())
    }

    pub fn fingerprint(&self) -> Fingerprint {
        *self.fingerprint.get_or_init(|| self.borrowed.fingerprint())
    }

    /// Its file and its fingerprint.
    pub fn label(&self) -> String {
        format!("{} {}", name(self.path), self.fingerprint())
    }
}

/// The text of one key.
struct Entry<'a> {
    path: &'a Path,
    /// Its place in a file that holds several.
    number: Option<usize>,
    format: Format,
    bytes: Zeroizing<Vec<u8>>,
}

/// The keys' files. Each key stays in the memory that its file was read into.
pub struct KeyFiles<'a> {
    entries: Vec<Entry<'a>>,
    pins: Vec<[u8; 32]>,
    /// How many keys the files hold.
    pub count: usize,
}

impl<'a> KeyFiles<'a> {
    pub fn read(trust: &'a Trust, format: &Format) -> Result<Self> {
        let pins = trust.fingerprint.iter().map(|text| parse_pin(text)).collect::<Result<_>>()?;
        let mut files = Self { entries: Vec::new(), pins, count: 0 };
        for path in &trust.public {
            let blocks = split(read_limited(path)?);
            let are_several = blocks.len() > 1;
            for (bytes, number) in blocks.into_iter().zip(1..) {
                files.add(Entry {
                    path,
                    number: are_several.then_some(number),
                    format: *format,
                    bytes,
                })?;
            }
        }
        Ok(files)
    }

    /// A standard file that could be of either round is a key of each, and then the signature decides.
    fn add(&mut self, entry: Entry<'a>) -> Result<()> {
        self.count += 1;
        match entry.format.scheme.is_none().then(|| pem::identify(&entry.bytes)) {
            Some(Err(Error::UnknownRound { sets, .. })) => {
                for set in sets {
                    let format = Format { scheme: Some(*Set::find(&set)?), ..entry.format };
                    self.entries.push(Entry { format, bytes: entry.bytes.clone(), ..entry });
                }
            }
            _ => self.entries.push(entry),
        }
        Ok(())
    }

    /// The trusted keys, of which there is at least one.
    pub fn keys(&mut self, backend: Backend) -> Result<Vec<Key<'_>>> {
        let mut keys = Vec::new();
        for Entry { path, number, format, bytes } in &mut self.entries {
            let place =
                || number.map_or(name(path), |number| format!("{}: key {number}", name(path)));
            let borrowed =
                format.borrow_public_key(bytes).with_context(place)?.with_backend(backend);
            keys.push(Key {
                path,
                borrowed,
                decoded: OnceCell::new(),
                fingerprint: OnceCell::new(),
            });
        }
        keys.retain(|key| {
            self.pins.is_empty() || self.pins.contains(&key.fingerprint().to_array())
        });
        ensure!(
            !keys.is_empty(),
            "no key in the --pub files has a fingerprint that --fingerprint names"
        );
        Ok(keys)
    }

    /// Frees files that have turned out to be public, without wiping them. That would take as long as verifying.
    pub fn discard(self) {
        self.entries.into_iter().for_each(|mut entry| drop(std::mem::take(&mut *entry.bytes)));
    }
}

/// The error does not repeat the text, which may be a secret key in the wrong place.
fn parse_pin(text: &str) -> Result<[u8; 32]> {
    let (text, mut pin) = (text.trim().to_ascii_lowercase(), [0; 32]);
    let digits = text.strip_prefix("sha256:").unwrap_or(&text);
    ensure!(
        hex::decode_to_slice(digits, &mut pin).is_ok(),
        "--fingerprint needs a whole fingerprint: sha256: and 64 hexadecimal digits, as `mqsig inspect` prints it"
    );
    Ok(pin)
}

/// Cuts a text before each PEM block but the first. Any other file stays whole.
fn split(file: Zeroizing<Vec<u8>>) -> Vec<Zeroizing<Vec<u8>>> {
    let converted = pem::from_utf_16(&file);
    let text: &[u8] = converted.as_deref().unwrap_or(&file);
    // This goes by the dashes, so as not to branch on the letters of a secret key that was given by mistake.
    let (mut starts, mut searched) = (Vec::new(), 0);
    for at in memmem::find_iter(text, "-----").filter(|&at| text[at..].starts_with(b"-----BEGIN "))
    {
        let line =
            memrchr2(b'\r', b'\n', &text[searched..at]).map_or(searched, |end| searched + end + 1);
        let before = &text[line..at];
        if before.strip_prefix("\u{feff}".as_bytes()).unwrap_or(before).trim_ascii().is_empty() {
            starts.push(at);
        }
        searched = at;
    }
    if starts.len() < 2 {
        return vec![file];
    }
    starts.push(text.len());
    starts.windows(2).map(|range| text[range[0]..range[1]].to_vec().into()).collect()
}
