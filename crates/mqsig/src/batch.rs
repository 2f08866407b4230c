//! Many signatures under one key.

use alloc::vec::Vec;
use core::borrow::Borrow;

use mq::QuadraticMap;
#[cfg(feature = "rayon")]
use rayon::prelude::*;

use crate::{SetChoice, Signature, SigningKey, VerifyingKey};

/// The most messages that a scheme signs in one call.
const SIGNING_SHARE: usize = 256;
/// The most bytes of signatures that one such call makes, unless a single signature is longer.
const SCRATCH_BYTES: usize = 64 << 10;

impl<S: SetChoice> VerifyingKey<S> {
    /// Whether each pair of a message and a signature is valid, exactly as `verify` would say.
    ///
    /// From a few dozen items on this is faster than `verify`, and it reaches full speed at 1,024.
    ///
    /// ```
    /// use mqsig::signature::{Keypair, Signer};
    /// use mqsig::{Generate, RedGemss128, SigningKey};
    ///
    /// let key = SigningKey::<RedGemss128>::generate();
    /// let signature = key.sign(b"signed");
    /// let items = [("signed", &signature), ("not signed", &signature)];
    /// assert_eq!(key.verifying_key().verify_batch(&items), [true, false]);
    /// ```
    #[must_use]
    pub fn verify_batch<M, B>(&self, items: &[(M, B)]) -> Vec<bool>
    where
        M: AsRef<[u8]>,
        B: Borrow<Signature<S>>,
    {
        self.verify_accepted(items, |signature| {
            let signature = signature.borrow();
            (signature.set() == self.set()).then(|| signature.as_ref())
        })
    }

    /// [`Self::verify_batch`] for signatures in their raw encoding. One that is malformed is not valid.
    #[must_use]
    pub fn verify_encoded_batch<M, B>(&self, items: &[(M, B)]) -> Vec<bool>
    where
        M: AsRef<[u8]>,
        B: AsRef<[u8]>,
    {
        self.verify_accepted(items, |bytes| {
            Some(bytes.as_ref()).filter(|bytes| self.set().check_signature(bytes).is_ok())
        })
    }

    /// Verifies the items whose signature `accept` turns into a raw encoding of this key's set.
    fn verify_accepted<'a, M: AsRef<[u8]>, B>(
        &self,
        items: &'a [(M, B)],
        accept: impl Fn(&'a B) -> Option<&'a [u8]>,
    ) -> Vec<bool> {
        let mut verdicts = Vec::with_capacity(items.len());
        for items in items.chunks(QuadraticMap::BATCH) {
            let (mut messages, mut signatures) =
                (Vec::with_capacity(items.len()), Vec::with_capacity(items.len()));
            let first = verdicts.len();
            for (message, signature) in items {
                let signature = accept(signature);
                verdicts.push(signature.is_some());
                messages.extend(signature.map(|_| message.as_ref()));
                signatures.extend(signature);
            }
            let accepted = verdicts[first..].iter_mut().filter(|verdict| **verdict);
            let mut valid =
                self.public.verify_batch(self.backend(), &messages, &signatures).into_iter();
            accepted.for_each(|verdict| *verdict = valid.next() == Some(true));
        }
        verdicts
    }

    /// [`Self::verify_batch`] on Rayon's threads.
    #[cfg(feature = "rayon")]
    #[must_use]
    pub fn par_verify_batch<M, B>(&self, items: &[(M, B)]) -> Vec<bool>
    where
        M: AsRef<[u8]> + Sync,
        B: Borrow<Signature<S>> + Sync,
    {
        // With smaller shares, each thread would spend most of its time building tables from the key.
        let share =
            items.len().div_ceil(rayon::current_num_threads()).clamp(128, QuadraticMap::BATCH);
        items.par_chunks(share).flat_map_iter(|items| self.verify_batch(items)).collect()
    }
}

impl<S: SetChoice> SigningKey<S> {
    /// Signs each message as `Signer` does. If any message cannot be signed, the whole call fails.
    ///
    /// With RedGeMSS and MagentaGeMSS this is faster than signing one by one, because the messages
    /// share vector registers and inversions. Every signature passes the same fault check.
    ///
    /// ```
    /// use mqsig::signature::Signer;
    /// use mqsig::{Generate, RedGemss128, SigningKey};
    ///
    /// let key = SigningKey::<RedGemss128>::generate();
    /// let signatures = key.sign_batch(&["first", "second"])?;
    /// assert_eq!(signatures, [key.sign(b"first"), key.sign(b"second")]);
    /// # Ok::<(), mqsig::signature::Error>(())
    /// ```
    pub fn sign_batch<M: AsRef<[u8]>>(
        &self,
        messages: &[M],
    ) -> signature::Result<Vec<Signature<S>>> {
        let (set, mut signatures) = (self.set(), Vec::with_capacity(messages.len()));
        // Bounds the scratch memory, also where signatures are as long as the dual mode's.
        let share = (SCRATCH_BYTES / set.signature_len()).clamp(1, SIGNING_SHARE);
        for messages in messages.chunks(share) {
            let bytes = self.sign_messages(&Vec::from_iter(messages.iter().map(M::as_ref)))?;
            let each = bytes.chunks_exact(set.signature_len());
            signatures.extend(each.map(|bytes| Signature::from_checked(set, bytes.to_vec())));
        }
        Ok(signatures)
    }

    /// [`Self::sign_batch`] on Rayon's threads.
    #[cfg(feature = "rayon")]
    pub fn par_sign_batch<M: AsRef<[u8]> + Sync>(
        &self,
        messages: &[M],
    ) -> signature::Result<Vec<Signature<S>>> {
        // The time of a signature varies widely, so each thread gets several shares to even that out.
        let share = (messages.len() / (4 * rayon::current_num_threads())).clamp(1, SIGNING_SHARE);
        let shares = messages.par_chunks(share).map(|messages| self.sign_batch(messages));
        Ok(shares.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
    }
}
