//! Keys and signatures in files: PEM, or the raw encodings.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use mqsig::{AnySignature, AnySigningKey, AnyVerifyingKey, Error, Kind, Set};
use zeroize::Zeroizing;

use crate::{
    arguments::Format,
    input::{name, read_limited},
};

/// What a file can hold.
pub trait Stored: Sized {
    fn from_raw(set: &'static Set, bytes: &[u8]) -> Result<Self, Error>;
    fn from_text(text: &str) -> Result<Self, Error>;
    fn set(&self) -> &'static Set;
    fn encode(&self, raw: bool) -> Zeroizing<Vec<u8>>;
}

macro_rules! stored {
    ($type:ty, $to_raw:expr) => {
        impl Stored for $type {
            fn from_raw(set: &'static Set, bytes: &[u8]) -> Result<Self, Error> {
                Self::from_bytes(set, bytes)
            }

            fn from_text(text: &str) -> Result<Self, Error> {
                Self::from_pem(text)
            }

            fn set(&self) -> &'static Set {
                self.set()
            }

            fn encode(&self, raw: bool) -> Zeroizing<Vec<u8>> {
                if raw { $to_raw(self).into() } else { self.to_pem().as_bytes().to_vec().into() }
            }
        }
    };
}

stored!(AnySigningKey, AnySigningKey::to_seed);
stored!(AnyVerifyingKey, AnyVerifyingKey::to_vec);
stored!(AnySignature, |signature: &AnySignature| signature.as_ref().to_vec());

impl Format {
    pub fn read<T: Stored>(&self, path: &Path) -> Result<T> {
        self.decode(&read_limited(path)?).with_context(|| name(path))
    }

    pub fn decode<T: Stored>(&self, bytes: &[u8]) -> Result<T> {
        let value = match self.scheme {
            Some(set) if self.raw => T::from_raw(set, bytes)?,
            _ => T::from_text(&text(bytes)).map_err(suggest_raw)?,
        };
        match self.scheme {
            Some(expected) if expected != value.set() => {
                Err(Error::WrongSet { expected, found: value.set() }.into())
            }
            _ => Ok(value),
        }
    }

    /// What a file claims to hold. A raw file has only its length to say so.
    pub fn kind(&self, bytes: &[u8]) -> Result<Kind> {
        let Some(set) = self.scheme.filter(|_| self.raw) else {
            return Ok(mqsig::pem::identify(&*text(bytes)).map_err(suggest_raw)?.0);
        };
        let lens = [set.seed_len(), set.public_key_len(), set.signature_len()];
        for (kind, len) in [Kind::SecretKey, Kind::PublicKey, Kind::Signature].into_iter().zip(lens)
        {
            if bytes.len() == len {
                return Ok(kind);
            }
        }
        let errors = [
            AnySigningKey::from_raw(set, bytes).err(),
            AnyVerifyingKey::from_raw(set, bytes).err(),
        ];
        let older =
            errors.into_iter().flatten().find(|error| matches!(error, Error::OlderFormat { .. }));
        let ([secret, public, signature], found) = (lens, bytes.len());
        Err(older.map_or_else(
            || anyhow!(
                "wrong length: {set} has secret keys of {secret} bytes, public keys of {public} \
                 and signatures of {signature}, not {found}"
            ),
            Into::into,
        ))
    }
}

fn text(bytes: &[u8]) -> Zeroizing<String> {
    Zeroizing::new(encoding_rs::UTF_8.decode(bytes).0.into_owned())
}

fn suggest_raw(error: Error) -> anyhow::Error {
    match error {
        Error::NotPem => anyhow!("{error}; for a bare encoding use --raw --scheme SET"),
        error => error.into(),
    }
}
