//! From a seed to a signature, in any mode.

use alloc::boxed::Box;

use scheme::{Message, NamedSeed, Progress, Random, Request, Sign, SignError};
use simd::Backend;
use trapdoor::dual::Commitment;
use zeroize::Zeroizing;

use super::{Mode, PublicKey, Scheme, feistel};
use crate::SecretKey;

/// What a [`Scheme`] expands a seed to. It lives on the heap and is wiped on drop.
pub struct ExpandedKey {
    trapdoor: SecretKey,
    /// The Merkle tree, which only the dual mode has.
    ///
    /// This is an optional box, and not an enum of the modes. A small variant of an enum leaves bytes
    /// unused, and moving it would copy old stack contents, perhaps secret, to the heap in those bytes.
    commitment: Option<Box<Commitment>>,
}

impl ExpandedKey {
    /// The trapdoor beneath the mode.
    pub fn trapdoor(&self) -> &SecretKey {
        &self.trapdoor
    }
}

impl Sign for Scheme {
    type SecretKey = ExpandedKey;

    fn secret_key(
        &self,
        backend: Backend,
        seed: NamedSeed<'_>,
        progress: Progress<'_>,
    ) -> ExpandedKey {
        let trapdoor = if self.is_separated {
            let stream = seed.labelled_stream(self.parameters.level());
            SecretKey::from_stream(&self.parameters, stream, backend)
        } else {
            SecretKey::expand(&self.parameters, seed.bytes, backend)
        };
        let commitment = self.dual_mode().map(|mode| {
            // The public map is not published in this mode, so it is wiped. Enough signatures reveal it anyway.
            let map = Zeroizing::new(trapdoor.public_map(backend));
            Box::new(Commitment::new(mode, backend, &map, progress))
        });
        ExpandedKey { trapdoor, commitment }
    }

    fn public_key(&self, backend: Backend, key: &ExpandedKey) -> PublicKey {
        match &key.commitment {
            None => PublicKey::Map(key.trapdoor.public_map(backend)),
            Some(commitment) => PublicKey::Tree(commitment.public_key().to_vec()),
        }
    }

    fn write_public_key(&self, backend: Backend, key: &ExpandedKey, out: &mut [u8]) {
        match &key.commitment {
            None => key.trapdoor.write_public_map(backend, out),
            Some(commitment) => out.copy_from_slice(commitment.public_key()),
        }
    }

    /// The fault check costs little here, so it is always made.
    fn sign(
        &self,
        &mut Request { seed, backend, ref mut entropy, .. }: &mut Request<'_>,
        ExpandedKey { trapdoor: key, commitment }: &ExpandedKey,
        message: Message<'_>,
        signature: &mut [u8],
    ) -> Result<(), SignError> {
        let digest = message.sha3(self.parameters.level());
        let mut stream;
        let random: &mut dyn Random = match entropy.of_caller() {
            Some(random) if !self.is_separated => random,
            random => {
                stream = seed.signing_stream(&digest, random)?;
                &mut stream
            }
        };
        match (commitment, self.mode) {
            (None, Mode::Salted(mode)) => key.with_sound_numbers(signature, |signature| {
                mode.sign(&mut key.inverter(backend), &digest, random, signature)
            }),
            (None, _) => feistel::sign(key, backend, &digest, random, signature),
            (Some(commitment), _) => key.with_sound_numbers(signature, |signature| {
                commitment.sign(backend, &mut key.inverter(backend), &digest, random, signature)
            }),
        }
    }

    fn sign_batch(
        &self,
        request: &mut Request<'_>,
        key: &ExpandedKey,
        messages: &[&[u8]],
        signatures: &mut [u8],
    ) -> Result<(), SignError> {
        let digests = self.parameters.level().hash_batch(messages);
        if self.mode == Mode::Feistel && digests.len() > 1 {
            let Request { seed, backend, .. } = *request;
            return feistel::sign_batch(&key.trapdoor, backend, seed, &digests, signatures);
        }
        let each = signatures.chunks_exact_mut(signatures.len() / messages.len());
        let mut items = digests.iter().zip(each);
        items.try_for_each(|(digest, out)| self.sign(request, key, Message::Prehash(digest), out))
    }
}
