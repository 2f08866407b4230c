//! Many signatures under one key.

use alloc::vec::Vec;
use core::borrow::Borrow;

use mq::QuadraticMap;
#[cfg(feature = "rayon")]
use rayon::prelude::*;

use crate::{SetChoice, Signature, VerifyingKey};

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

#[cfg(feature = "rayon")]
impl<S: SetChoice> crate::SigningKey<S> {
    /// The signature that `Signer` gives for each message, made on Rayon's threads.
    pub fn par_sign_batch<M: AsRef<[u8]> + Sync>(
        &self,
        messages: &[M],
    ) -> signature::Result<Vec<Signature<S>>> {
        messages
            .par_iter()
            .map(|message| signature::Signer::try_sign(self, message.as_ref()))
            .collect()
    }
}
