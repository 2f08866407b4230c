//! Many signatures under one key.

use alloc::vec::Vec;
use core::borrow::Borrow;

use mq::QuadraticMap;
#[cfg(feature = "rayon")]
use rayon::prelude::*;

use crate::{SetChoice, Signature, SigningKey, VerifyingKey};

/// The most messages that a scheme signs in one call, and the most bytes of their signatures.
const SIGNING_SHARE: usize = 256;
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
        let mut verdicts = Vec::with_capacity(items.len());
        for items in items.chunks(QuadraticMap::BATCH) {
            let is_ours = |item: &(M, B)| item.1.borrow().set() == self.set();
            let (messages, signatures): (Vec<&[u8]>, Vec<&[u8]>) = items
                .iter()
                .filter(|item| is_ours(item))
                .map(|(message, signature)| (message.as_ref(), signature.borrow().as_ref()))
                .unzip();
            let mut ours =
                self.public.verify_batch(self.backend(), &messages, &signatures).into_iter();
            verdicts.extend(items.iter().map(|item| is_ours(item) && ours.next() == Some(true)));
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
        // Smaller shares would spend their time on tabulating the key.
        let share =
            items.len().div_ceil(rayon::current_num_threads()).clamp(128, QuadraticMap::BATCH);
        items.par_chunks(share).flat_map_iter(|items| self.verify_batch(items)).collect()
    }
}

impl<S: SetChoice> SigningKey<S> {
    /// The signature that `Signer` gives for each message, or the error of one that has none.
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
