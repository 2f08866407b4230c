//! The parameter sets, as data and as types.

use core::fmt;

use multihfe::Parameters;
use trapdoor::{Level, Xof};

use crate::{AnySet, Error, Set, Status, names, scheme::small::SmallScheme};

/// The bytes of a seed, of a confirmation and of a shared key.
pub(super) const LEN: usize = 32;

/// A type that names a set for key encapsulation.
pub trait Kem: 'static {
    /// The set as data.
    const SET: &'static KemSet;
}

/// The type parameter of keys and ciphertexts: a [`Kem`], or [`AnySet`].
pub trait KemChoice: 'static {
    /// The set, if the type fixes it.
    const FIXED: Option<&'static KemSet>;
}

impl<K: Kem> KemChoice for K {
    const FIXED: Option<&'static KemSet> = Some(K::SET);
}

impl KemChoice for AnySet {
    const FIXED: Option<&'static KemSet> = None;
}

/// The set `multihfe3`. **Broken**: see [`KemSet::attack`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MultiHfe3;

impl Kem for MultiHfe3 {
    const SET: &'static KemSet = &KemSet::new("multihfe3", "3 unknowns in GF(31^9)", 3, 9);
}

/// The set `multihfe4`. **Broken**: see [`KemSet::attack`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MultiHfe4;

impl Kem for MultiHfe4 {
    const SET: &'static KemSet = &KemSet::new("multihfe4", "4 unknowns in GF(31^10)", 4, 10);
}

/// A set for key encapsulation as data: what a [`Set`] is for signatures.
#[derive(PartialEq, Eq, Hash)]
pub struct KemSet {
    name: &'static str,
    description: &'static str,
    parameters: Parameters,
}

impl KemSet {
    const fn new(name: &'static str, description: &'static str, h: usize, degree: usize) -> Self {
        let Ok(parameters) = Parameters::multi_hfe(h, degree) else { panic!("no such set") };
        Self { name, description, parameters }
    }

    /// All sets.
    pub fn all() -> &'static [&'static Self] {
        &[MultiHfe3::SET, MultiHfe4::SET]
    }

    /// The named set. Letter case, `-` and `_` do not matter, and SUPERCOP's names work too.
    pub fn find(name: &str) -> Result<&'static Self, Error> {
        match Self::all().iter().find(|set| set.name == names::translated(name)) {
            Some(set) => Ok(set),
            None => Err(Error::NotForEncapsulation(Set::find(name)?.name())),
        }
    }

    /// The name, in lower case.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What sets it apart, in a few words.
    pub fn description(&self) -> &'static str {
        self.description
    }

    /// The numbers of its trapdoor.
    pub fn parameters(&self) -> &Parameters {
        &self.parameters
    }

    /// The family of schemes.
    pub fn family(&self) -> &'static str {
        self.parameters.family().name
    }

    /// What is known of its security.
    pub fn status(&self) -> Status {
        self.parameters.family().status
    }

    /// The reason for the status, in a few words.
    pub fn attack(&self) -> &'static str {
        self.parameters.family().attack
    }

    /// The level in bits that the set was designed for, and does not reach.
    pub fn claimed_level(&self) -> usize {
        80
    }

    /// The bytes of a secret key, which is a seed.
    pub fn seed_len(&self) -> usize {
        LEN
    }

    /// The bytes of a public key.
    pub fn public_key_len(&self) -> usize {
        self.parameters.shape().encoded_len()
    }

    /// The bytes of a ciphertext.
    pub fn ciphertext_len(&self) -> usize {
        let shape = self.parameters.shape();
        shape.field().packed_len(shape.equations()) + LEN
    }

    /// SHAKE256 of a label, the set's name and two strings.
    pub(super) fn stream(&self, label: &str, [first, second]: [&[u8]; 2]) -> Xof {
        Level::L256.xof(&[label.as_bytes(), b"\0", self.name.as_bytes(), b"\0", first, second])
    }

    pub(super) fn check_is(&self, expected: &Self) -> Result<(), Error> {
        let error = Error::WrongSet { expected: expected.name, found: self.name };
        (self == expected).then_some(()).ok_or(error)
    }
}

impl fmt::Display for KemSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl fmt::Debug for KemSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
