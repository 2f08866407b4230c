//! A [`Family`] as a scheme, which passes each call on to the scheme that it holds.

use alloc::{sync::Arc, vec::Vec};
use core::any::Any;

use scheme::{
    Challenge, Malformed, Message, NamedSeed, NoChallenge, Progress, Request, Sign, SignError,
    Verify, VerifyInPlace,
};
use simd::{Backend, secret::Public};
use zeroize::Zeroizing;

use crate::{
    keys::erased::Erased,
    set::{Family, family::with_scheme},
};

fn erase(key: impl Any + Send + Sync) -> Erased {
    Arc::new(key)
}

fn own<K: Any>(key: &Erased) -> &K {
    key.downcast_ref().expect("a key is used with the scheme that made it")
}

impl VerifyInPlace for Family {
    fn check_signature(&self, signature: &[u8]) -> Result<(), Malformed> {
        with_scheme!(self, scheme => scheme.check_signature(signature))
    }

    fn check_public_key(&self, key: &[u8]) -> Result<(), Malformed> {
        with_scheme!(self, scheme => scheme.check_public_key(key))
    }

    fn verify_in_place(
        &self,
        backend: Backend,
        key: &[u8],
        message: Message<'_>,
        signature: Public<'_>,
    ) -> bool {
        with_scheme!(self, scheme => scheme.verify_in_place(backend, key, message, signature))
    }
}

impl Verify for Family {
    type PublicKey = Erased;

    fn borrow_public_key(&self, key: &[u8]) -> Result<Option<Erased>, Malformed> {
        with_scheme!(self, scheme => Ok(scheme.borrow_public_key(key)?.map(erase)))
    }

    fn decode_public_key(&self, bytes: &[u8]) -> Result<Erased, Malformed> {
        with_scheme!(self, scheme => scheme.decode_public_key(bytes).map(erase))
    }

    fn public_key_from_writer(
        &self,
        len: usize,
        write: &mut dyn FnMut(&mut [u8]),
    ) -> Result<Erased, Malformed> {
        with_scheme!(self, scheme => scheme.public_key_from_writer(len, write).map(erase))
    }

    fn encode_public_key(&self, key: &Erased) -> Vec<u8> {
        with_scheme!(self, scheme => scheme.encode_public_key(own(key)))
    }

    fn prepare(&self, backend: Backend, key: &Erased) -> Option<Erased> {
        with_scheme!(self, scheme => scheme.prepare(backend, own(key)).map(erase))
    }

    fn verify(
        &self,
        backend: Backend,
        key: &Erased,
        message: Message<'_>,
        signature: Public<'_>,
    ) -> bool {
        with_scheme!(self, scheme => scheme.verify(backend, own(key), message, signature))
    }

    fn verify_batch(
        &self,
        backend: Backend,
        key: &Erased,
        messages: &[&[u8]],
        signatures: &[Public<'_>],
    ) -> Vec<bool> {
        with_scheme!(self, scheme => scheme.verify_batch(backend, own(key), messages, signatures))
    }

    fn challenge(
        &self,
        key: &Erased,
        message: Message<'_>,
        signature: Option<&[u8]>,
    ) -> Result<Challenge, NoChallenge> {
        with_scheme!(self, scheme => scheme.challenge(own(key), message, signature))
    }
}

impl Sign for Family {
    type SecretKey = Erased;

    fn secret_key(&self, backend: Backend, seed: NamedSeed<'_>, progress: Progress<'_>) -> Erased {
        with_scheme!(self, scheme => erase(scheme.secret_key(backend, seed, progress)))
    }

    fn precompute(&self, backend: Backend, key: &Erased) {
        with_scheme!(self, scheme => scheme.precompute(backend, own(key)));
    }

    fn encode_expanded(&self, backend: Backend, key: &Erased) -> Option<Zeroizing<Vec<u8>>> {
        with_scheme!(self, scheme => scheme.encode_expanded(backend, own(key)))
    }

    fn public_key(&self, backend: Backend, key: &Erased) -> Erased {
        with_scheme!(self, scheme => erase(scheme.public_key(backend, own(key))))
    }

    fn write_public_key(&self, backend: Backend, key: &Erased, out: &mut [u8]) {
        with_scheme!(self, scheme => scheme.write_public_key(backend, own(key), out));
    }

    fn sign(
        &self,
        request: &mut Request<'_>,
        key: &Erased,
        message: Message<'_>,
        signature: &mut [u8],
    ) -> Result<(), SignError> {
        with_scheme!(self, scheme => scheme.sign(request, own(key), message, signature))
    }

    fn sign_batch(
        &self,
        request: &mut Request<'_>,
        key: &Erased,
        messages: &[&[u8]],
        signatures: &mut [u8],
    ) -> Result<(), SignError> {
        with_scheme!(self, scheme => scheme.sign_batch(request, own(key), messages, signatures))
    }
}
