//! The parameter sets, as data and as types.

use multihfe::{Parameters, kem};

use crate::{
    AnySet, names,
    scheme::small::SmallScheme,
    shared::facts::{CUSTOM, Sizes, Standing, facts},
};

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

/// A parameter set for key encapsulation, as a run-time value. It is the counterpart of [`Set`](crate::Set).
#[derive(PartialEq, Eq, Hash)]
pub struct KemSet {
    name: &'static str,
    description: &'static str,
    sizes: Sizes,
    claimed_level: usize,
    pub(super) scheme: kem::Kem,
}

facts!(KemSet);

impl KemSet {
    const fn new(name: &'static str, description: &'static str, h: usize, degree: usize) -> Self {
        let Ok(parameters) = Parameters::multi_hfe(h, degree) else { panic!("no such set") };
        Self::with_parameters(name, description, parameters, 80)
    }

    /// `name` must be from [`crate::registry::custom_name`].
    pub(crate) fn new_custom(
        name: &'static str,
        parameters: Parameters,
        claimed_level: usize,
    ) -> Self {
        Self {
            name,
            ..Self::with_parameters(names::stored(name), CUSTOM, parameters, claimed_level)
        }
    }

    const fn with_parameters(
        name: &'static str,
        description: &'static str,
        parameters: Parameters,
        claimed_level: usize,
    ) -> Self {
        let scheme = kem::Kem::new(name, parameters).expect("these numbers encrypt");
        let (public_key, output) = (parameters.shape().encoded_len(), scheme.ciphertext_len());
        let sizes = Sizes { seed: kem::SEED_LEN, public_key, output };
        Self { name, description, sizes, claimed_level, scheme }
    }

    /// All named sets.
    pub fn all() -> &'static [&'static Self] {
        &[MultiHfe3::SET, MultiHfe4::SET]
    }

    /// The numbers of its trapdoor.
    pub const fn parameters(&self) -> &Parameters {
        self.scheme.parameters()
    }

    /// The bytes of a ciphertext.
    pub const fn ciphertext_len(&self) -> usize {
        self.sizes.output
    }

    fn standing(&self) -> Standing {
        self.parameters().standing(self.claimed_level)
    }
}
