//! PEM: a raw encoding in Base64, between two lines that name its set and its kind.

mod block;
mod claim;
mod public;
mod secret;
mod utf_16;

use alloc::{format, string::String, vec, vec::Vec};

use block::Block;
pub use claim::Claim;
use scheme::Quoted;
#[cfg(feature = "rings")]
use trapdoor::ring::Construction;
pub use utf_16::from_utf_16;
use zeroize::Zeroizing;

#[cfg(feature = "pkcs8")]
use super::standard;
use crate::{
    error::{Error, Kind},
    set::Set,
};

/// What follows the set's name in a label.
const ENDINGS: &[(Kind, &str)] = &[
    (Kind::SecretKey, "PRIVATE KEY"),
    (Kind::PublicKey, "PUBLIC KEY"),
    (Kind::Signature, "SIGNATURE"),
    (Kind::Ciphertext, "CIPHERTEXT"),
    #[cfg(feature = "rings")]
    (Kind::RingSignature(Construction::Chain), "CHAIN RING SIGNATURE"),
    #[cfg(feature = "rings")]
    (Kind::RingSignature(Construction::Sum), "SUM RING SIGNATURE"),
];

pub fn encode(claim: &Claim, kind: Kind, bytes: &[u8]) -> String {
    let (_, ending) = ENDINGS.iter().find(|known| known.0 == kind).expect("every kind is listed");
    let label = format!("MQSIG {} {ending}", claim.name.to_ascii_uppercase());
    let block = match kind {
        Kind::SecretKey => secret::encode(&label, bytes),
        _ => public::encode(&label, bytes),
    };
    let Some(definition) = &claim.definition else { return block };
    let block = Zeroizing::new(block);
    let (begin, rest) = block.split_once('\n').expect("a block has several lines");
    [begin, "\n", block::PARAMETERS, " ", definition, "\n\n", rest].concat()
}

/// A file whose label has been read.
pub struct File<'a> {
    pub kind: Kind,
    /// `None` for a standard key file, whose contents are DER and tell the set only when they are decoded.
    pub claim: Option<Claim>,
    body: Body<'a>,
}

enum Body<'a> {
    Block(Block<'a>),
    /// The contents, if they had to be taken out of a standard container or out of UTF-16.
    Decoded(Zeroizing<Vec<u8>>),
}

impl<'a> File<'a> {
    /// Opens a file of any kind.
    pub fn find(bytes: &'a [u8]) -> Result<Self, Error> {
        #[cfg(feature = "pkcs8")]
        if let Some(kind) = standard::kind_of(bytes) {
            return Ok(Self { kind, claim: None, body: Body::Decoded(bytes.to_vec().into()) });
        }
        let Some(text) = from_utf_16(bytes) else { return Self::in_text(bytes) };
        let file = File::in_text(&text)?;
        let body = file.with_bytes(|bytes| Ok(Body::Decoded(bytes.to_vec().into())))?;
        Ok(Self { kind: file.kind, claim: file.claim, body })
    }

    /// Opens a file that must be of this `kind`.
    pub fn open(bytes: &'a [u8], kind: Kind) -> Result<Self, Error> {
        let file = Self::find(bytes)?;
        let found = file.kind;
        (found == kind).then_some(file).ok_or(Error::WrongKind { expected: kind, found })
    }

    /// Opens a public key, and takes it out of its standard container if it has one. That may fit two sets, of
    /// which the caller's is `expected`.
    pub fn public_key(bytes: &'a [u8], _expected: Option<&Set>) -> Result<Self, Error> {
        let file = Self::open(bytes, Kind::PublicKey)?;
        #[cfg(feature = "pkcs8")]
        if file.claim.is_none() {
            return file.with_bytes(|der| {
                let (set, key) = standard::public_key(&standard::parse(der)?, _expected)?;
                let claim = Some(Claim { name: set.name().into(), definition: None });
                Ok(Self { kind: file.kind, claim, body: Body::Decoded(key.to_vec().into()) })
            });
        }
        Ok(file)
    }

    /// Its claim, for a reader that takes no standard key file.
    pub fn claim(&self) -> Result<&Claim, Error> {
        let standard = || Error::Pem("this is a standard key file, which is for signatures".into());
        self.claim.as_ref().ok_or_else(standard)
    }

    /// Gives the contents to `read`.
    pub fn with_bytes<T>(&self, read: impl FnOnce(&[u8]) -> Result<T, Error>) -> Result<T, Error> {
        match &self.body {
            Body::Decoded(bytes) => read(bytes),
            Body::Block(block) if self.kind == Kind::SecretKey => {
                read(&secret::decode(block.body)?)
            }
            Body::Block(_) => {
                let mut bytes = vec![0; self.max_len()];
                let len = self.write_public(&mut bytes)?;
                read(&bytes[..len])
            }
        }
    }

    /// An upper bound on the length of the contents.
    pub fn max_len(&self) -> usize {
        match &self.body {
            Body::Decoded(bytes) => bytes.len(),
            Body::Block(block) => block.body.len() / 4 * 3,
        }
    }

    /// Writes as much of the contents as fits, and returns their whole length. Not constant-time.
    pub fn write_public(&self, out: &mut [u8]) -> Result<usize, Error> {
        match &self.body {
            Body::Decoded(bytes) => {
                out.iter_mut().zip(bytes.iter()).for_each(|(place, &byte)| *place = byte);
                Ok(bytes.len())
            }
            Body::Block(block) => public::decode(block.body, out),
        }
    }

    /// How to put a public key's contents over the bytes that this file was opened from.
    pub fn decode_in_place(self) -> impl FnOnce(&mut [u8]) -> Result<&[u8], Error> + use<> {
        let place = match self.body {
            Body::Block(block) => Ok(block.body_range()),
            Body::Decoded(bytes) => Err(bytes),
        };
        |file| match place {
            Ok(range) => public::decode_in_place(&mut file[range]),
            Err(bytes) => {
                file[..bytes.len()].copy_from_slice(&bytes);
                Ok(&file[..bytes.len()])
            }
        }
    }

    fn in_text(text: &'a [u8]) -> Result<Self, Error> {
        let block = Block::find(text)?;
        #[cfg(feature = "pkcs8")]
        if let Some(&(kind, label)) = ENDINGS[..2].iter().find(|known| known.1 == block.label) {
            if block.parameters.is_some() {
                return Err(Error::Pem("a standard key file cannot have parameters".into()));
            }
            return Self { kind, claim: None, body: Body::Block(block) }.with_bytes(
                |der| match der {
                    [0x30, ..] => {
                        Ok(Self { kind, claim: None, body: Body::Decoded(der.to_vec().into()) })
                    }
                    _ => Err(foreign(label)),
                },
            );
        }
        let ((kind, name), definition) =
            (parse_label(block.label)?, block.parameters.map(String::from));
        Ok(Self { kind, claim: Some(Claim { name, definition }), body: Body::Block(block) })
    }
}

fn parse_label(label: &str) -> Result<(Kind, String), Error> {
    let foreign = || foreign(label);
    let rest = label.strip_prefix("MQSIG ");
    let (name, ending) = rest.and_then(|rest| rest.split_once(' ')).ok_or_else(foreign)?;
    let &(kind, _) = ENDINGS.iter().find(|known| known.1 == ending).ok_or_else(foreign)?;
    Ok((kind, name.to_ascii_lowercase()))
}

fn foreign(label: &str) -> Error {
    let remedy = match label {
        "ENCRYPTED PRIVATE KEY" => "; decrypt the file first",
        "AGE ENCRYPTED FILE" => "; this is how a secret key under a password looks",
        _ => "",
    };
    Error::Pem(format!("the label {} is not one of mqsig's{remedy}", Quoted(label)))
}
