//! What a file says of its set, and whether a reader accepts that.

use alloc::string::String;

use scheme::{Define, Words};

use crate::{
    error::{Error, Kind},
    name::Name,
    set::{Set, marker::SetChoice},
};

/// The set that a file claims to be of.
pub struct Claim {
    pub name: String,
    /// Only a custom set has one.
    pub definition: Option<String>,
}

impl Claim {
    /// What a file says of `set`, whose own `scheme` this is.
    pub fn of(set: &Set, scheme: &impl Define) -> Self {
        let definition = set.is_custom().then(|| set.definition_by(scheme));
        Self { name: set.name.stored().into(), definition }
    }

    /// The set of a file of this `kind`. It must be the one that the type fixes, or else `expected` if given.
    pub fn choose<S: SetChoice>(&self, kind: Kind, expected: Option<&Set>) -> Result<S, Error> {
        let Some(own) = S::fixed() else { return S::choose(&self.resolve(kind, expected)?) };
        if self.is_of(own.set(), own.scheme()) {
            return Ok(own);
        }
        // A typed key knows no other set, so it can only repeat the file's word.
        let found = match self.definition {
            None => Name::new(&self.name, true),
            Some(_) => Name::custom(&self.name, |name| {
                !own.set().is_custom() && own.set().is_spelled(name)
            }),
        };
        Err(found
            .map_or_else(|| Error::UnknownSet(self.name.clone()), |name| own.set().wrong_set(name)))
    }

    /// The same among all families.
    pub fn resolve(&self, kind: Kind, expected: Option<&Set>) -> Result<Set, Error> {
        let set = match (&self.definition, expected) {
            // The caller's own set may be past the limits of `define`.
            (_, Some(&own)) if self.is_of(&own, own.family()) => return Ok(own),
            (None, _) => *Set::find_stored(&self.name)?,
            // Whoever can replace a public key's file could choose numbers that accept forgeries.
            (Some(_), None) if kind == Kind::PublicKey => return Err(Error::CustomSet),
            (Some(definition), _) => Set::define(&self.name, definition)?,
        };
        expected.map_or(Ok(()), |own| own.check_is(&set)).map(|()| set)
    }

    fn is_of<D: Define + PartialEq>(&self, set: &Set, scheme: &D) -> bool {
        match &self.definition {
            None if set.is_custom() => may_lack_a_definition(set) && set.name() == self.name,
            None => set.is_spelled(&self.name),
            Some(text) => {
                let same = |(read, level)| read == *scheme && level == set.claimed_level();
                set.is_custom()
                    && set.name.stored() == self.name
                    && Words::parse(text, D::read).is_ok_and(same)
            }
        }
    }
}

/// Format 1 wrote no definition, even for a custom set. Later families have no such files, so a custom set of
/// theirs never takes the seed of a named set with its name.
fn may_lack_a_definition(set: &Set) -> bool {
    match set.family() {
        #[cfg(feature = "gemss")]
        crate::Family::Hfev(_) => true,
        #[cfg(feature = "layered")]
        crate::Family::Layered(_) => true,
        #[cfg(feature = "multihfe")]
        crate::Family::Multihfe(_) | crate::Family::Kem(_) => true,
        #[allow(unreachable_patterns, reason = "a build may have no later family")]
        _ => false,
    }
}
