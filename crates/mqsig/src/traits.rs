//! The `signature` crate's traits. Every form reduces the message to one digest first.

use sha3::Digest as _;
use signature::{
    DigestSigner, DigestVerifier, MultipartSigner, MultipartVerifier, RandomizedDigestSigner,
    RandomizedMultipartSigner, RandomizedSigner, Result, Signer, Verifier,
    hazmat::{PrehashSigner, PrehashVerifier, RandomizedPrehashSigner},
    rand_core::TryCryptoRng,
};
use trapdoor::Digest;

use crate::{
    Error, ParameterSet, Set, SetChoice, Signature, SigningKey, VerifyingKey,
    signing_key::Generator,
};

pub(crate) fn check_prehash(set: &Set, prehash: &[u8]) -> Result<Digest> {
    let error = Error::DigestLength { expected: set.level().digest_len(), found: prehash.len() };
    Ok(Digest::from_bytes(set.level(), prehash).ok_or(error)?)
}

fn feed_hash<S: ParameterSet>(feed: impl Fn(&mut S::Hash) -> Result<()>) -> Result<Digest> {
    let mut hash = S::Hash::new();
    feed(&mut hash)?;
    check_prehash(S::SET, &hash.finalize())
}

impl<S: SetChoice> Signer<Signature<S>> for SigningKey<S> {
    fn try_sign(&self, message: &[u8]) -> Result<Signature<S>> {
        self.try_multipart_sign(&[message])
    }
}

impl<S: SetChoice> MultipartSigner<Signature<S>> for SigningKey<S> {
    fn try_multipart_sign(&self, parts: &[&[u8]]) -> Result<Signature<S>> {
        Ok(self.sign_hashed(&self.set().level().hash(parts), None)?)
    }
}

impl<S: ParameterSet> DigestSigner<S::Hash, Signature<S>> for SigningKey<S> {
    fn try_sign_digest<F: Fn(&mut S::Hash) -> Result<()>>(&self, feed: F) -> Result<Signature<S>> {
        self.sign_prehash(&feed_hash::<S>(feed)?)
    }
}

impl<S: SetChoice> PrehashSigner<Signature<S>> for SigningKey<S> {
    fn sign_prehash(&self, prehash: &[u8]) -> Result<Signature<S>> {
        Ok(self.sign_hashed(&check_prehash(self.set(), prehash)?, None)?)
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
        self.sign_prehash_with_rng(rng, &self.set().level().hash(parts))
    }
}

impl<S: ParameterSet> RandomizedDigestSigner<S::Hash, Signature<S>> for SigningKey<S> {
    fn try_sign_digest_with_rng<R: TryCryptoRng + ?Sized, F: Fn(&mut S::Hash) -> Result<()>>(
        &self,
        rng: &mut R,
        feed: F,
    ) -> Result<Signature<S>> {
        self.sign_prehash_with_rng(rng, &feed_hash::<S>(feed)?)
    }
}

impl<S: SetChoice> RandomizedPrehashSigner<Signature<S>> for SigningKey<S> {
    fn sign_prehash_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        prehash: &[u8],
    ) -> Result<Signature<S>> {
        Ok(self.sign_hashed(&check_prehash(self.set(), prehash)?, Some(&mut Generator(rng)))?)
    }
}

impl<S: SetChoice> Verifier<Signature<S>> for VerifyingKey<S> {
    fn verify(&self, message: &[u8], signature: &Signature<S>) -> Result<()> {
        self.multipart_verify(&[message], signature)
    }
}

impl<S: SetChoice> MultipartVerifier<Signature<S>> for VerifyingKey<S> {
    fn multipart_verify(&self, parts: &[&[u8]], signature: &Signature<S>) -> Result<()> {
        self.verify_hashed(&self.set().level().hash(parts), signature)
    }
}

impl<S: ParameterSet> DigestVerifier<S::Hash, Signature<S>> for VerifyingKey<S> {
    fn verify_digest<F: Fn(&mut S::Hash) -> Result<()>>(
        &self,
        feed: F,
        signature: &Signature<S>,
    ) -> Result<()> {
        self.verify_hashed(&feed_hash::<S>(feed)?, signature)
    }
}

impl<S: SetChoice> PrehashVerifier<Signature<S>> for VerifyingKey<S> {
    fn verify_prehash(&self, prehash: &[u8], signature: &Signature<S>) -> Result<()> {
        self.verify_hashed(&check_prehash(self.set(), prehash)?, signature)
    }
}
