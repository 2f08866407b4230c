//! How a family's file declares its named sets.

use scheme::{Standing, Status};

use crate::{
    name::Name,
    set::{Family, Set},
};

/// Declares a type for each line, and the list `SETS`. A group's text goes into its types' documentation.
macro_rules! named_sets {
    ($variant:ident($scheme:ty), $hash:tt; $($standing:literal { $($marker:ident $name:literal = $set:expr;)+ })+) => {
        $($(named_sets!(@one $variant($scheme), $hash, $standing, $marker $name = $set);)+)+

        pub(super) const SETS: &[&Set] = &[$($(<$marker as crate::ParameterSet>::SET),+),+];
    };
    (@one $variant:ident($scheme:ty), [$($hash:ident)?], $standing:literal, $marker:ident $name:literal = $set:expr) => {
        crate::__set!(
            #[doc = concat!("The set `", $name, "`. ", $standing, ": [`Set::attack`] says what is known of it.")]
            pub $marker: $variant($scheme) $(, $hash)? = $set.called($name)
        );

        impl $marker {
            /// The bytes of a secret key, which is a seed.
            pub const SEED_LEN: usize = <Self as crate::ParameterSet>::SEED_LEN;
            /// The bytes of a public key.
            pub const PUBLIC_KEY_LEN: usize = <Self as crate::ParameterSet>::PUBLIC_KEY_LEN;
            /// The bytes of a signature.
            pub const SIGNATURE_LEN: usize = <Self as crate::ParameterSet>::SIGNATURE_LEN;
        }
    };
}
pub(super) use named_sets;

/// The text that explains a candidate's status. `$margin` says how it stands against the known attacks.
macro_rules! candidate {
    ($margin:literal) => {
        concat!(
            "in NIST's third round as of December 2026, not a standard, and this code is unaudited; ",
            $margin
        )
    };
}
pub(super) use candidate;

impl Set {
    /// A named set, which [`Self::called`] then gives its name.
    pub(super) const fn described(description: &'static str, family: Family, level: usize) -> Self {
        let mut set = Self::new(Name::new("unnamed", false).unwrap(), family, level);
        set.description = Some(description);
        set
    }

    pub(super) const fn called(mut self, name: &str) -> Self {
        self.name = Name::new(name, true).expect(Name::RULE);
        self
    }

    /// Replaces what is known of the family by what is known of this set.
    pub(super) const fn standing(mut self, status: Status, attack: &'static str) -> Self {
        self.profile.standing = Standing { status, attack, ..self.profile.standing };
        self
    }

    /// Marks a set of *Using GeMSS128 in a ring signature scheme* with the members that it is made for.
    pub(super) const fn for_ring_of(mut self, members: usize) -> Self {
        self.ring_size = Some(members);
        self
    }
}
