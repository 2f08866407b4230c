//! Keys, signatures and ciphertexts in files: PEM, standard key files, or the raw encodings.

use std::{ops::Deref, path::Path};

use anyhow::{Context, Result, anyhow, bail};
use mqsig::{
    AnySignature, AnySigningKey, AnyVerifyingKey, AnyVerifyingKeyRef, Error, Kind, Set,
    kem::{AnyCiphertext, AnyDecapsulationKey, AnyEncapsulationKey},
    pem,
    ring::{AnyRingSignature, Construction},
};

use crate::{
    arguments::Format,
    input::{name, read_limited},
    pem_file::{claimed_set, explain_text, is_blank, is_pem, is_standard_key},
};

/// What a file can hold.
pub trait Stored {
    fn from_raw(set: &Set, bytes: &[u8]) -> Result<Self, Error>
    where
        Self: Sized;

    /// `set` is the one that the user named, if any.
    fn from_text(set: Option<&Set>, text: &[u8]) -> Result<Self, Error>
    where
        Self: Sized;

    fn is_secret() -> bool
    where
        Self: Sized;

    fn set(&self) -> &Set;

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
    ($type:ty, secret: $is_secret:literal, $from_raw:expr, $to_raw:expr, $with_set:expr) => {
        impl Stored for $type {
            fn from_raw(set: &Set, bytes: &[u8]) -> Result<Self, Error> {
                $from_raw(set, bytes)
            }

            fn from_text(set: Option<&Set>, text: &[u8]) -> Result<Self, Error> {
                set.map_or_else(|| Self::from_pem(text), |set| $with_set(set, text))
            }

            fn is_secret() -> bool {
                $is_secret
            }

            fn set(&self) -> &Set {
                self.set()
            }

            fn encode(&self, raw: bool) -> Contents {
                if raw { Contents::new($to_raw(self)) } else { Contents::new(self.to_pem()) }
            }
        }
    };
}

stored!(AnySigningKey, secret: true, Self::from_bytes, Self::to_seed, Self::from_pem_with_set);
stored!(AnyVerifyingKey, secret: false, Self::from_bytes, Self::to_vec, Self::from_pem_with_set);
stored!(AnySignature, secret: false, Self::from_bytes, Self::to_vec, Self::from_pem_with_set);
stored!(AnyRingSignature, secret: false, ring_signature, Self::to_vec, |_, text| Self::from_pem(
    text
));
stored!(AnyDecapsulationKey, secret: true,
    Self::from_bytes,
    Self::to_seed,
    Self::from_pem_with_set
);
stored!(AnyEncapsulationKey, secret: false,
    Self::from_bytes,
    Self::to_vec,
    Self::from_pem_with_set
);
stored!(AnyCiphertext, secret: false, Self::from_bytes, Self::to_vec, Self::from_pem_with_set);

/// Reads a raw ring signature, whose length shows its construction: in a named set, no chain has the same
/// length as any sum.
fn ring_signature(set: &Set, bytes: &[u8]) -> Result<AnyRingSignature, Error> {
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
        // Any file of the right length is a valid seed, so a slip must not make one a secret key.
        let value = match self.bare_set(bytes).filter(|_| self.raw || !T::is_secret()) {
            Some(set) => T::from_raw(&set, bytes).map_err(|error| explain_raw(error, bytes))?,
            None => T::from_text(self.scheme.as_ref(), bytes)
                .map_err(|error| explain_text(error, is_blank(bytes)))?,
        };
        self.scheme.map_or(Ok(()), |expected| expected.check_is(value.set()))?;
        Ok(value)
    }

    /// A signature for a key of one of these `sets`. Other programs write it bare, even beside a key that names
    /// its set, so its length may choose among them.
    pub fn read_signature(&self, sets: &[&Set], path: &Path) -> Result<AnySignature> {
        let bytes = read_limited(path)?;
        let as_bare = |error: anyhow::Error| {
            let mut fitting = sets.iter().copied().filter(|set| set.signature_len() == bytes.len());
            let Some(set) = fitting.next() else {
                if self.scheme.is_some() || is_pem(&bytes) || is_blank(&bytes) {
                    return Err(error);
                }
                let (set, expected, found) = (sets[0], sets[0].signature_len(), bytes.len());
                bail!(
                    "not a PEM file, and a bare {set} signature has {expected} bytes, not {found}"
                );
            };
            if let Some(other) = fitting.find(|&other| other != set) {
                bail!(
                    "is bare, and could be of {set} or of {other}; give keys of only one of them"
                );
            }
            Ok(AnySignature::from_bytes(set, &bytes)?)
        };
        self.decode(&bytes).or_else(as_bare).with_context(|| name(path))
    }

    /// The user's set, if `bytes` are to be read as one of its bare encodings. With `--raw`, only a standard key
    /// file is not. Without it, only a file is that has no other form.
    fn bare_set(&self, bytes: &[u8]) -> Option<Set> {
        self.scheme.filter(|_| match self.raw {
            true => !is_standard_key(bytes),
            false => !is_pem(bytes) && !is_blank(bytes),
        })
    }

    /// Decodes a value of this `kind`, whether its set is for signatures or for key encapsulation.
    pub fn decode_any(&self, kind: Kind, bytes: &[u8]) -> Result<Box<dyn Stored>> {
        Ok(match (kind, self.set(bytes)?.is_for_signatures()) {
            (Kind::SecretKey, false) => Box::new(self.decode::<AnyDecapsulationKey>(bytes)?),
            (Kind::SecretKey, _) => Box::new(self.decode::<AnySigningKey>(bytes)?),
            (Kind::PublicKey, false) => {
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
    pub fn borrow_public_key<'a>(&self, bytes: &'a mut [u8]) -> Result<AnyVerifyingKeyRef<'a>> {
        let (is_bare, is_blank) = (self.bare_set(bytes).is_some(), is_blank(bytes));
        let explain = |error| explain_text(error, is_blank);
        match &self.scheme {
            Some(set) if is_bare => AnyVerifyingKeyRef::from_bytes(set, bytes)
                .map_err(|error| explain_raw(error, bytes)),
            Some(set) => {
                AnyVerifyingKeyRef::from_pem_in_place_with_set(set, bytes).map_err(explain)
            }
            None => AnyVerifyingKeyRef::from_pem_in_place(bytes).map_err(explain),
        }
    }

    /// The set that a file claims to be of.
    pub fn set(&self, bytes: &[u8]) -> Result<Set> {
        let claimed = || claimed_set(&self.label(bytes)?.1, bytes);
        self.bare_set(bytes).map_or_else(claimed, Ok)
    }

    /// The kind and the set's name in a file that is not bare.
    fn label(&self, bytes: &[u8]) -> Result<(Kind, String)> {
        match (pem::identify(bytes), self.scheme) {
            (Err(Error::UnknownRound { kind, .. }), Some(set)) => Ok((kind, set.name().into())),
            (result, _) => result.map_err(|error| explain_text(error, is_blank(bytes))),
        }
    }

    /// What a file claims to hold. For a raw file this goes by its length, and by its extension if two kinds
    /// have that length.
    pub fn kind(&self, path: &Path, bytes: &[u8]) -> Result<Kind> {
        let Some(set) = self.bare_set(bytes) else { return Ok(self.label(bytes)?.0) };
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
            AnySigningKey::from_raw(&set, bytes).err(),
            AnyVerifyingKey::from_raw(&set, bytes).err(),
        ];
        let older =
            errors.into_iter().flatten().find(|error| matches!(error, Error::OlderFormat { .. }));
        if let Some(error) = older {
            return Err(error.into());
        }
        let expanded =
            set.expanded_key_len().map(|len| format!(" (and expanded secret keys of {len})"));
        let expanded = expanded.unwrap_or_default();
        let ring = AnyRingSignature::from_raw(&set, bytes);
        ring.map(|signature| Kind::RingSignature(signature.construction())).map_err(|_| {
            anyhow!(
                "wrong length: {set} has secret keys of {secret} bytes, public keys of {public} \
                 and {kind}s of {len}{expanded}, not {}",
                bytes.len()
            )
        })
    }
}

fn explain_raw(error: Error, bytes: &[u8]) -> anyhow::Error {
    if pem::identify(bytes).is_ok() {
        anyhow!("this is a PEM file; leave out --raw, or `mqsig convert` the files to one encoding")
    } else {
        error.into()
    }
}
