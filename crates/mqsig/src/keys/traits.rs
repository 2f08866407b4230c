//! The `signature` crate's traits. Each passes the message to the scheme as the caller gave it: whole, in
//! parts, or as a digest.

use scheme::{Generator, Message};
use sha3::digest::Output;
use signature::{
    DigestSigner, DigestVerifier, MultipartSigner, MultipartVerifier, RandomizedDigestSigner,
    RandomizedMultipartSigner, RandomizedSigner, Result, Signer, Verifier,
    hazmat::{PrehashSigner, PrehashVerifier, RandomizedPrehashSigner},
    rand_core::TryCryptoRng,
};

use super::{signature::Signature, signing_key::SigningKey, verifying_key::VerifyingKey};
use crate::set::marker::{DigestSet, SetChoice};

fn feed_hash<H: sha3::Digest>(feed: impl Fn(&mut H) -> Result<()>) -> Result<Output<H>> {
    let mut hash = H::new();
    feed(&mut hash).map(|()| hash.finalize())
}

impl<S: SetChoice> Signer<Signature<S>> for SigningKey<S> {
    fn try_sign(&self, message: &[u8]) -> Result<Signature<S>> {
        self.try_multipart_sign(&[message])
    }
}

impl<S: SetChoice> MultipartSigner<Signature<S>> for SigningKey<S> {
    fn try_multipart_sign(&self, parts: &[&[u8]]) -> Result<Signature<S>> {
        self.sign_message(Message::Parts(parts), None)
    }
}

impl<S: DigestSet> DigestSigner<S::Hash, Signature<S>> for SigningKey<S> {
    fn try_sign_digest<F: Fn(&mut S::Hash) -> Result<()>>(&self, feed: F) -> Result<Signature<S>> {
        self.sign_prehash(&feed_hash(feed)?)
    }
}

impl<S: SetChoice> PrehashSigner<Signature<S>> for SigningKey<S> {
    fn sign_prehash(&self, prehash: &[u8]) -> Result<Signature<S>> {
        self.sign_message(self.set().prehash(prehash)?, None)
    }
}

impl<S: SetChoice> RandomizedSigner<Signature<S>> for SigningKey<S> {
    fn try_sign_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        message: &[u8],
    ) -> Result<Signature<S>> {
        self.try_multipart_sign_with_rng(rng, &[message])
    }
}

impl<S: SetChoice> RandomizedMultipartSigner<Signature<S>> for SigningKey<S> {
    fn try_multipart_sign_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        parts: &[&[u8]],
    ) -> Result<Signature<S>> {
        self.sign_message(Message::Parts(parts), Some(&mut Generator(rng)))
    }
}

impl<S: DigestSet> RandomizedDigestSigner<S::Hash, Signature<S>> for SigningKey<S> {
    fn try_sign_digest_with_rng<R: TryCryptoRng + ?Sized, F: Fn(&mut S::Hash) -> Result<()>>(
        &self,
        rng: &mut R,
        feed: F,
    ) -> Result<Signature<S>> {
        self.sign_prehash_with_rng(rng, &feed_hash(feed)?)
    }
}

impl<S: SetChoice> RandomizedPrehashSigner<Signature<S>> for SigningKey<S> {
    fn sign_prehash_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        prehash: &[u8],
    ) -> Result<Signature<S>> {
        self.sign_message(self.set().prehash(prehash)?, Some(&mut Generator(rng)))
    }
}

impl<S: SetChoice> Verifier<Signature<S>> for VerifyingKey<S> {
    fn verify(&self, message: &[u8], signature: &Signature<S>) -> Result<()> {
        self.multipart_verify(&[message], signature)
    }
}

impl<S: SetChoice> MultipartVerifier<Signature<S>> for VerifyingKey<S> {
    fn multipart_verify(&self, parts: &[&[u8]], signature: &Signature<S>) -> Result<()> {
        self.verify_message(Message::Parts(parts), signature)
    }
}

impl<S: DigestSet> DigestVerifier<S::Hash, Signature<S>> for VerifyingKey<S> {
    fn verify_digest<F: Fn(&mut S::Hash) -> Result<()>>(
        &self,
        feed: F,
        signature: &Signature<S>,
    ) -> Result<()> {
        self.verify_prehash(&feed_hash(feed)?, signature)
    }
}

impl<S: SetChoice> PrehashVerifier<Signature<S>> for VerifyingKey<S> {
    fn verify_prehash(&self, prehash: &[u8], signature: &Signature<S>) -> Result<()> {
        self.verify_message(self.set().prehash(prehash)?, signature)
    }
}
