//! Where a signer gets its random bytes.

use alloc::string::ToString;

use rand_core::TryRng;

use crate::SignError;

/// A source of random bytes.
///
/// Each call of [`Self::fill`] is one *request*. The generator behind NIST's known answers gives other
/// bytes for one long request than for two short ones. So a signer that must reproduce those answers
/// makes exactly the requests that their authors' code makes.
pub trait Random {
    /// Fills `bytes` with random bytes, as one request.
    fn fill(&mut self, bytes: &mut [u8]) -> Result<(), SignError>;
}

/// A `rand_core` generator as a [`Random`]. Its errors become text, because they need not be `Send`.
#[derive(Debug)]
pub struct Generator<'a, R: ?Sized>(pub &'a mut R);

impl<R: TryRng + ?Sized> Random for Generator<'_, R> {
    fn fill(&mut self, bytes: &mut [u8]) -> Result<(), SignError> {
        self.0.try_fill_bytes(bytes).map_err(|error| SignError::Random(error.to_string()))
    }
}

/// The random bytes that a signer may have.
pub enum Entropy<'a> {
    /// The caller's generator. A scheme draws from it exactly as its other implementations do.
    Caller(&'a mut dyn Random),
    /// The operating system's generator. A scheme uses it only if that makes its signer safer.
    System(&'a mut dyn Random),
    /// There are none, so one message always gets the same signature.
    Absent,
}

impl Entropy<'_> {
    /// The generator, if it is the caller's.
    pub fn of_caller(&mut self) -> Option<&mut dyn Random> {
        if let Self::Caller(generator) = self { Some(&mut **generator) } else { None }
    }
}
