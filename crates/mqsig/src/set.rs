//! Parameter sets as data.

use alloc::boxed::Box;
use core::hash::{Hash, Hasher};

use crate::{
    Design, DesignError, Error, Kind, MessageHasher, names, registry,
    scheme::{Numbers, Scheme},
    shared::facts::{CUSTOM, Sizes, Standing, facts},
};

/// A parameter set, which is one choice of a scheme's numbers, as a run-time value. It knows its name, its
/// sizes and its status.
///
/// ```
/// let set: &mqsig::Set = "Red-GeMSS_128".parse()?;
/// assert_eq!((set.name(), set.signature_len()), ("redgemss128", 36));
/// # Ok::<(), mqsig::Error>(())
/// ```
pub struct Set {
    name: &'static str,
    description: &'static str,
    sizes: Sizes,
    pub(crate) scheme: &'static dyn Scheme,
    /// False for a set from a text that is past the limit on signing.
    pub(crate) may_sign: bool,
}

facts!(Set);

impl Set {
    /// The sizes are a separate argument, because a `const fn` cannot ask the scheme's trait for them.
    #[doc(hidden)]
    pub const fn new(
        name: &'static str,
        description: &'static str,
        scheme: &'static dyn Scheme,
        sizes: Sizes,
    ) -> Self {
        assert!(
            names::is_valid(name) || names::is_published(name),
            "{}",
            DesignError::Name.message()
        );
        Self { name, description, sizes, scheme, may_sign: true }
    }

    /// `name` must be from [`registry::custom_name`].
    pub(crate) fn new_custom(
        name: &'static str,
        scheme: &'static dyn Scheme,
        sizes: Sizes,
    ) -> Self {
        Self { name, description: CUSTOM, sizes, scheme, may_sign: true }
    }

    /// Makes a custom HFEv- set from numbers that are known only at run time.
    ///
    /// Each call takes a kilobyte of memory that is never freed, and there is no limit on the work that the
    /// numbers ask for. For numbers that you do not trust, use [`Self::define`].
    ///
    /// ```
    /// use mqsig::{Design, Set};
    ///
    /// let set = Set::custom("toy", Design::new(128, 17, 31, 4, 4, 2))?;
    /// assert_eq!(set.signature_len(), 6);
    /// assert!(Set::custom("toy", Design::new(128, 17, 31, 4, 4, 2).modulus([2])).is_err());
    /// # Ok::<(), mqsig::DesignError>(())
    /// ```
    pub fn custom(name: &str, design: Design) -> Result<&'static Self, DesignError> {
        let scheme = design.check()?;
        Self::leak(name, scheme.sizes(), scheme)
    }

    /// Makes a custom Rainbow, TTS or HiMQ-3 set at run time. `claimed_level` is only reported, and not
    /// checked.
    ///
    /// Like [`Self::custom`], each call takes memory that is never freed.
    #[cfg(feature = "layered")]
    pub fn custom_layered(
        name: &str,
        claimed_level: usize,
        parameters: layered::Parameters,
    ) -> Result<&'static Self, DesignError> {
        let scheme = crate::scheme::SmallField::new(parameters.shape(), parameters, claimed_level);
        Self::leak(name, scheme.sizes(), scheme)
    }

    /// Makes a custom HMFEv or 3IC-p set at run time. `claimed_level` is only reported, and not checked.
    ///
    /// Like [`Self::custom`], each call takes memory that is never freed.
    #[cfg(feature = "multihfe")]
    pub fn custom_multihfe(
        name: &str,
        claimed_level: usize,
        parameters: multihfe::Parameters,
    ) -> Result<&'static Self, DesignError> {
        if parameters.scheme() == multihfe::Scheme::MultiHfe {
            return Err(DesignError::Encryption);
        }
        let scheme = crate::scheme::SmallField::new(parameters.shape(), parameters, claimed_level);
        Self::leak(name, scheme.sizes(), scheme)
    }

    /// Makes a custom UOV set at run time. `claimed_level` is only reported, and not checked.
    ///
    /// Like [`Self::custom`], each call takes memory that is never freed.
    #[cfg(feature = "uov")]
    pub fn custom_uov(
        name: &str,
        claimed_level: usize,
        parameters: uov::Parameters,
    ) -> Result<&'static Self, DesignError> {
        let scheme = crate::scheme::Uov::new(parameters, claimed_level);
        Self::leak(name, scheme.sizes(), scheme)
    }

    /// Makes a custom MAYO set at run time.
    ///
    /// Like [`Self::custom`], each call takes memory that is never freed.
    #[cfg(feature = "mayo")]
    pub fn custom_mayo(
        name: &str,
        parameters: mayo::Parameters,
    ) -> Result<&'static Self, DesignError> {
        let scheme = crate::scheme::Mayo::new(parameters);
        Self::leak(name, scheme.sizes(), scheme)
    }

    fn leak(
        name: &str,
        sizes: Sizes,
        scheme: impl Scheme + 'static,
    ) -> Result<&'static Self, DesignError> {
        let (name, scheme) = (registry::custom_name(name)?.leak(), Box::leak(Box::new(scheme)));
        Ok(Box::leak(Box::new(Self::new_custom(name, scheme, sizes))))
    }

    /// Whether the set is *separated*: its keys depend on its name, and signing hashes the caller's random
    /// bytes with the seed and the message.
    ///
    /// This is true of the named sets whose encodings are mqsig's own. It is false of those that must match
    /// other implementations. A custom HFEv- set chooses with [`Design::separated`].
    pub fn is_separated(&self) -> bool {
        self.scheme.is_separated()
    }

    /// The numbers of its trapdoor, if that is HFEv-.
    pub fn hfev_parameters(&self) -> Option<&'static hfev::Parameters> {
        self.hfev_scheme().map(hfev::scheme::Scheme::parameters)
    }

    /// The numbers of its trapdoor, if that is Rainbow, TTS or HiMQ-3.
    #[cfg(feature = "layered")]
    pub fn layered_parameters(&self) -> Option<&'static layered::Parameters> {
        if let Numbers::Layered(parameters) = self.scheme.numbers() {
            Some(parameters)
        } else {
            None
        }
    }

    /// The numbers of its trapdoor, if that is HMFEv or 3IC-p.
    #[cfg(feature = "multihfe")]
    pub fn multihfe_parameters(&self) -> Option<&'static multihfe::Parameters> {
        if let Numbers::Multihfe(parameters) = self.scheme.numbers() {
            Some(parameters)
        } else {
            None
        }
    }

    /// Its numbers, if it is MAYO.
    #[cfg(feature = "mayo")]
    pub fn mayo_parameters(&self) -> Option<&'static mayo::Parameters> {
        if let Numbers::Mayo(parameters) = self.scheme.numbers() { Some(parameters) } else { None }
    }

    /// Its numbers, if it is UOV.
    #[cfg(feature = "uov")]
    pub fn uov_parameters(&self) -> Option<&'static uov::Parameters> {
        if let Numbers::Uov(parameters) = self.scheme.numbers() { Some(parameters) } else { None }
    }

    /// The bytes of [an expanded secret key](crate::SigningKey::to_expanded), if the scheme has that form.
    pub fn expanded_key_len(&self) -> Option<usize> {
        self.scheme.expanded_len()
    }

    /// If it has the dual mode: the number α of combinations of the equations that each signature carries.
    pub fn dual_mode(&self) -> Option<usize> {
        Some(self.hfev_scheme()?.dual_mode()?.combinations())
    }

    /// The bytes of a signature.
    pub const fn signature_len(&self) -> usize {
        self.sizes.output
    }

    /// A hasher for a message that arrives in pieces.
    pub fn hasher(&self) -> MessageHasher {
        MessageHasher::new(self, self.scheme.absorber())
    }

    #[allow(irrefutable_let_patterns, reason = "the other families are features")]
    fn hfev_scheme(&self) -> Option<&'static hfev::scheme::Scheme> {
        if let Numbers::Hfev(scheme) = self.scheme.numbers() { Some(scheme) } else { None }
    }

    fn standing(&self) -> Standing {
        self.scheme.standing()
    }

    /// Refuses bytes that are not the raw encoding of a signature.
    pub(crate) fn check_signature(&self, bytes: &[u8]) -> Result<(), Error> {
        Kind::Signature.check_len(self.name, self.signature_len(), bytes.len())?;
        self.scheme.check_signature(bytes)
    }

    /// Refuses a key of the wrong length.
    pub(crate) fn check_key_len(
        &self,
        kind: Kind,
        expected: usize,
        found: usize,
    ) -> Result<(), Error> {
        kind.check_len(self.name, expected, found).map_err(|error| {
            let is_older = crate::scheme::older_len(self.name, kind) == Some(found);
            if is_older { Error::OlderFormat { set: self.name, kind } } else { error }
        })
    }
}

/// A named set equals only itself. Custom sets are equal if their names and their definitions are.
impl PartialEq for Set {
    fn eq(&self, other: &Self) -> bool {
        let identity = |set: &Self| (set.stored_name(), set.scheme.numbers(), set.claimed_level());
        core::ptr::eq(self, other)
            || (self.is_custom() && other.is_custom() && identity(self) == identity(other))
    }
}

impl Eq for Set {}

impl Hash for Set {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.stored_name().hash(state);
    }
}
