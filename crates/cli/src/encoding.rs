//! Keys, signatures and ciphertexts in files: PEM, or the raw encodings.

use std::{ops::Deref, path::Path};

use anyhow::{Context, Result, anyhow};
use encoding_rs::{Encoding, UTF_8};
use mqsig::{
    AnySignature, AnySigningKey, AnyVerifyingKey, AnyVerifyingKeyRef, DynamicSet, Error, Kind, Set,
    kem::{AnyCiphertext, AnyDecapsulationKey, AnyEncapsulationKey},
    pem,
    ring::{AnyRingSignature, Construction},
};
use zeroize::Zeroizing;

use crate::{
    arguments::Format,
    input::{name, read_limited},
};

/// What a file can hold.
pub trait Stored {
    fn from_raw(set: DynamicSet, bytes: &[u8]) -> Result<Self, Error>
    where
        Self: Sized;

    /// `set` is the one that the user named, if any.
    fn from_text(set: Option<DynamicSet>, text: &[u8]) -> Result<Self, Error>
    where
        Self: Sized;

    fn dynamic_set(&self) -> DynamicSet;

    fn encode(&self, raw: bool) -> Contents;
}

/// A file's bytes. They are wiped on drop if they were given in a type that does so, such as `Zeroizing`.
pub struct Contents(Box<dyn AsRef<[u8]>>);

impl Contents {
    pub fn new(bytes: impl AsRef<[u8]> + 'static) -> Self {
        Self(Box::new(bytes))
    }
}

impl Deref for Contents {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        (*self.0).as_ref()
    }
}

macro_rules! stored {
    ($type:ty, $choose:ident, $from_raw:expr, $to_raw:expr $(, $with_set:ident)?) => {
        impl Stored for $type {
            fn from_raw(set: DynamicSet, bytes: &[u8]) -> Result<Self, Error> {
                $from_raw(set.$choose()?, bytes)
            }

            fn from_text(_set: Option<DynamicSet>, text: &[u8]) -> Result<Self, Error> {
                $(if let Some(set) = _set {
                    return Self::$with_set(set.$choose()?, text);
                })?
                Self::from_pem(text)
            }

            fn dynamic_set(&self) -> DynamicSet {
                self.set().into()
            }

            fn encode(&self, raw: bool) -> Contents {
                if raw { Contents::new($to_raw(self)) } else { Contents::new(self.to_pem()) }
            }
        }
    };
}

stored!(AnySigningKey, for_signatures, Self::from_bytes, Self::to_seed);
stored!(AnyVerifyingKey, for_signatures, Self::from_bytes, Self::to_vec, from_pem_with_set);
stored!(AnySignature, for_signatures, Self::from_bytes, Self::to_vec);
stored!(AnyRingSignature, for_signatures, ring_signature, Self::to_vec);
stored!(AnyDecapsulationKey, for_encapsulation, Self::from_bytes, Self::to_seed);
stored!(AnyEncapsulationKey, for_encapsulation, Self::from_bytes, Self::to_vec, from_pem_with_set);
stored!(AnyCiphertext, for_encapsulation, Self::from_bytes, Self::to_vec);

/// Reads a raw ring signature, whose length shows its construction: in a named set, no chain has the same
/// length as any sum.
fn ring_signature(set: &'static Set, bytes: &[u8]) -> Result<AnyRingSignature, Error> {
    let read = |construction: Construction| AnyRingSignature::from_bytes(set, construction, bytes);
    read(Construction::Sum).or_else(|_| read(Construction::Chain))
}

impl Format {
    /// PEM of any set.
    pub const PEM: Self = Self { raw: false, scheme: None };

    /// This format with the set that a file claims, unless the user named one. It is for commands that only
    /// show or rewrite a public key, and so need not trust it.
    pub fn with_set_of(&self, bytes: &[u8]) -> Result<Self> {
        Ok(Self { scheme: Some(self.scheme.map_or_else(|| self.set(bytes), Ok)?), ..*self })
    }

    pub fn read<T: Stored>(&self, path: &Path) -> Result<T> {
        self.decode(&read_limited(path)?).with_context(|| name(path))
    }

    pub fn decode<T: Stored>(&self, bytes: &[u8]) -> Result<T> {
        let value = match self.scheme {
            Some(set) if self.raw => {
                T::from_raw(set, bytes).map_err(|error| explain_raw(error, bytes))?
            }
            _ => with_text(bytes, |text| T::from_text(self.scheme, text))?,
        };
        self.check_set(value.dynamic_set()).map(|()| value)
    }

    /// Decodes a value of this `kind`, whether its set is for signatures or for key encapsulation.
    pub fn decode_any(&self, kind: Kind, bytes: &[u8]) -> Result<Box<dyn Stored>> {
        Ok(match (kind, self.set(bytes)?) {
            (Kind::SecretKey, DynamicSet::Kem(_)) => {
                Box::new(self.decode::<AnyDecapsulationKey>(bytes)?)
            }
            (Kind::SecretKey, _) => Box::new(self.decode::<AnySigningKey>(bytes)?),
            (Kind::PublicKey, DynamicSet::Kem(_)) => {
                Box::new(self.with_set_of(bytes)?.decode::<AnyEncapsulationKey>(bytes)?)
            }
            (Kind::PublicKey, _) => {
                Box::new(self.with_set_of(bytes)?.decode::<AnyVerifyingKey>(bytes)?)
            }
            (Kind::Ciphertext, _) => Box::new(self.decode::<AnyCiphertext>(bytes)?),
            (Kind::RingSignature(_), _) => Box::new(self.decode::<AnyRingSignature>(bytes)?),
            _ => Box::new(self.decode::<AnySignature>(bytes)?),
        })
    }

    /// A public key that stays in the memory that its file was read into.
    pub fn borrow_public_key<'a>(
        &self,
        bytes: &'a mut Zeroizing<Vec<u8>>,
    ) -> Result<AnyVerifyingKeyRef<'a>> {
        let key = match self.scheme {
            Some(set) if self.raw => set
                .for_signatures()
                .and_then(|set| AnyVerifyingKeyRef::from_bytes(set, bytes))
                .map_err(|error| explain_raw(error, bytes))?,
            _ => {
                if let Some(text) = from_utf_16(bytes) {
                    *bytes = text;
                }
                let is_empty = bytes.trim_ascii().is_empty();
                match self.scheme {
                    Some(set) => {
                        AnyVerifyingKeyRef::from_pem_in_place_with_set(set.for_signatures()?, bytes)
                    }
                    None => AnyVerifyingKeyRef::from_pem_in_place(bytes),
                }
                .map_err(|error| explain_text(error, is_empty))?
            }
        };
        self.check_set(DynamicSet::Signature(key.set())).map(|()| key)
    }

    fn check_set(&self, found: DynamicSet) -> Result<()> {
        match self.scheme.filter(|&expected| expected != found) {
            Some(expected) => {
                Err(Error::WrongSet { expected: expected.name(), found: found.name() }.into())
            }
            None => Ok(()),
        }
    }

    /// The set that a file claims to be of.
    pub fn set(&self, bytes: &[u8]) -> Result<DynamicSet> {
        match self.scheme {
            Some(set) if self.raw => Ok(set),
            _ => with_text(bytes, |text| match (pem::identify(text)?.1, pem::definition(text)?) {
                (name, Some(definition)) => Ok(DynamicSet::define(&name, &definition)?),
                (name, None) => DynamicSet::find(&name),
            }),
        }
    }

    /// What a file claims to hold. For a raw file this goes by its length, and by its extension if two kinds
    /// have that length.
    pub fn kind(&self, path: &Path, bytes: &[u8]) -> Result<Kind> {
        let Some(set) = self.scheme.filter(|_| self.raw) else { return Ok(label(bytes)?.0) };
        let (secret, public) = (set.seed_len(), set.public_key_len());
        let (kind, len) = (set.output_kind(), set.output_len());
        if bytes.len() == secret && secret == len {
            return match path.extension().and_then(|extension| extension.to_str()) {
                Some("key") => Ok(Kind::SecretKey),
                Some("sig") => Ok(kind),
                _ => Err(anyhow!("could be a secret key or a {kind}; name it .key or .sig")),
            };
        }
        if set.expanded_key_len() == Some(bytes.len()) {
            return Ok(Kind::SecretKey);
        }
        let known = [(Kind::SecretKey, secret), (Kind::PublicKey, public), (kind, len)];
        if let Some(&(kind, _)) = known.iter().find(|known| known.1 == bytes.len()) {
            return Ok(kind);
        }
        let errors = [
            AnySigningKey::from_raw(set, bytes).err(),
            AnyVerifyingKey::from_raw(set, bytes).err(),
        ];
        let older =
            errors.into_iter().flatten().find(|error| matches!(error, Error::OlderFormat { .. }));
        if let Some(error) = older {
            return Err(error.into());
        }
        let expanded =
            set.expanded_key_len().map(|len| format!(" (and expanded secret keys of {len})"));
        let expanded = expanded.unwrap_or_default();
        let ring = AnyRingSignature::from_raw(set, bytes);
        ring.map(|signature| Kind::RingSignature(signature.construction())).map_err(|_| {
            anyhow!(
                "wrong length: {set} has secret keys of {secret} bytes, public keys of {public} \
                 and {kind}s of {len}{expanded}, not {}",
                bytes.len()
            )
        })
    }
}

/// Whether a file is meant to be PEM, even if it is damaged.
pub fn is_pem(bytes: &[u8]) -> bool {
    let converted = from_utf_16(bytes);
    pem::identify(converted.as_deref().map_or(bytes, Vec::as_slice)) != Err(Error::NotPem)
}

fn label(bytes: &[u8]) -> Result<(Kind, String)> {
    with_text(bytes, |text| pem::identify(text))
}

fn with_text<T>(bytes: &[u8], read: impl FnOnce(&[u8]) -> Result<T, Error>) -> Result<T> {
    let converted = from_utf_16(bytes);
    let text = converted.as_deref().map_or(bytes, Vec::as_slice);
    read(text).map_err(|error| explain_text(error, text.trim_ascii().is_empty()))
}

/// The text as UTF-8, if it starts with a UTF-16 byte-order mark.
///
/// Nothing else is converted. The PEM reader takes any other bytes as they are, and replacing those that are
/// not UTF-8 could triple a large file.
pub fn from_utf_16(bytes: &[u8]) -> Option<Zeroizing<Vec<u8>>> {
    let (encoding, _) = Encoding::for_bom(bytes).filter(|&(encoding, _)| encoding != UTF_8)?;
    Some(encoding.decode(bytes).0.into_owned().into_bytes().into())
}

fn explain_text(error: Error, is_empty: bool) -> anyhow::Error {
    match error {
        Error::NotPem if is_empty => anyhow!("{error}, because it is empty"),
        Error::NotPem => anyhow!("{error}; for a bare encoding use --raw --scheme SET"),
        // The definition is left out, so that nobody pastes a forger's numbers.
        Error::CustomSet => anyhow!(
            "{error} with --scheme. Do that only with numbers that you have from a source you trust, and not from this file"
        ),
        error => error.into(),
    }
}

fn explain_raw(error: Error, bytes: &[u8]) -> anyhow::Error {
    if label(bytes).is_ok() { anyhow!("this is a PEM file; leave out --raw") } else { error.into() }
}
