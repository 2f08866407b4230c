//! The families of schemes. A scheme joins the choice at run time with one line of `families!`.

use core::fmt;

#[cfg(feature = "alloc")]
use scheme::{Define, DefinitionError, Words};
use scheme::{Describe, Profile};

/// Declares [`Family`], and the two ways to reach a scheme at run time: by a definition, and by `with_scheme!`.
macro_rules! families {
    ($($(#[$doc:meta])* $feature:literal: $variant:ident($scheme:ty),)+) => {
        /// A set's scheme, with its numbers. A variant exists only if its Cargo feature is on.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[allow(clippy::large_enum_variant, reason = "a set is plain data, which needs no heap")]
        #[non_exhaustive]
        pub enum Family {
            $($(#[$doc])* #[cfg(feature = $feature)] $variant($scheme),)+
            /// Key encapsulation with multivariate HFE.
            #[cfg(feature = "multihfe")]
            Kem(multihfe::kem::Kem),
        }

        impl Family {
            #[cfg(feature = "alloc")]
            fn read_signing(words: &mut Words<'_>) -> Result<Option<Self>, DefinitionError> {
                $(#[cfg(feature = $feature)]
                if let Some(scheme) = Define::read(words)? {
                    return Ok(Some(Self::$variant(scheme)));
                })+
                Ok(None)
            }
        }

        /// Evaluates `$signs` with the scheme of `$family`, or `$encapsulates` if that does not sign.
        macro_rules! with_scheme {
            ($family:expr, $name:ident => $signs:expr) => {
                with_scheme!($family, $name => $signs, _kem => unreachable!("a key's set signs"))
            };
            ($family:expr, $name:ident => $signs:expr, $kem:ident => $encapsulates:expr) => {
                match *$family {
                    $(#[cfg(feature = $feature)] crate::set::Family::$variant(ref $name) => $signs,)+
                    #[cfg(feature = "multihfe")]
                    crate::set::Family::Kem(ref $kem) => $encapsulates,
                }
            };
        }
        #[cfg(feature = "alloc")]
        pub(crate) use with_scheme;
    };
}

families! {
    /// GeMSS and its variants.
    "gemss": Hfev(hfev::Scheme),
    /// Rainbow, TTS and HiMQ-3.
    "layered": Layered(trapdoor::small::Signatures<layered::Parameters>),
    /// HMFEv and 3IC-p.
    "multihfe": Multihfe(trapdoor::small::Signatures<multihfe::Parameters>),
    /// UOV.
    "uov": Uov(uov::Parameters),
    /// MAYO.
    "mayo": Mayo(mayo::Parameters),
    /// SNOVA.
    "snova": Snova(snova::Parameters),
}

impl Family {
    pub(crate) const fn profile(&self) -> Profile {
        with_scheme!(self, scheme => scheme.profile(), kem => kem.profile())
    }

    pub(crate) const fn signs(&self) -> bool {
        with_scheme!(self, _scheme => true, _kem => false)
    }
}

impl Describe for Family {
    fn write(&self, level: usize, out: &mut dyn fmt::Write) -> fmt::Result {
        with_scheme!(self, scheme => scheme.write(level, out), kem => kem.write(level, out))
    }
}

#[cfg(feature = "alloc")]
impl Define for Family {
    fn read(words: &mut Words<'_>) -> Result<Option<Self>, DefinitionError> {
        #[cfg(feature = "multihfe")]
        if let Some(kem) = Define::read(words)? {
            return Ok(Some(Self::Kem(kem)));
        }
        Self::read_signing(words)
    }
}
