//! Comparing signatures. Where the formats are the same, each side checks the other's keys and signatures.

use std::{cell::RefCell, hint::black_box};

use anyhow::{Result, bail, ensure};
use mqsig::{
    AnySignature, AnySigningKey, AnyVerifyingKey, AnyVerifyingKeyRef, Family, Set,
    signature::{Keypair, Signer, Verifier},
};

use crate::{
    comparison::{Comparison, ROTATION, Row, message},
    library::Peer,
    race::{Contender, Summary},
};

const BATCH: usize = 1024;

/// A comparison of a signature set.
pub struct Signatures<'a> {
    pub set: &'static Set,
    pub against: &'a Comparison<'a>,
    /// The peer's keys and signatures are not those of this set.
    pub other_formats: bool,
}

impl Signatures<'_> {
    /// The sets that mqsig defines have their own encodings.
    fn shares_formats(&self) -> bool {
        let is_ours = match self.set.family() {
            Family::Hfev(scheme) => scheme.is_separated(),
            family => !matches!(family, Family::Mayo(_) | Family::Snova(_) | Family::Uov(_)),
        };
        !is_ours && !self.other_formats
    }

    /// UOV's authors put the message first, and the others the signature.
    fn join(&self, signature: &[u8], message: &[u8]) -> Vec<u8> {
        if self.is_uov() { [message, signature] } else { [signature, message] }.concat()
    }

    /// The signature and the message.
    fn split<'b>(&self, signed: &'b [u8]) -> (&'b [u8], &'b [u8]) {
        if !self.is_uov() {
            return signed.split_at(self.set.signature_len());
        }
        let (message, signature) = signed.split_at(signed.len() - self.set.signature_len());
        (signature, message)
    }

    fn is_uov(&self) -> bool {
        self.set.uov_parameters().is_some()
    }

    /// The peer of such a set keeps only a seed as its secret key, and expands that for each signature.
    fn has_compact_key(&self) -> bool {
        self.set.mayo_parameters().is_some()
            || self.set.uov_parameters().is_some_and(|numbers| numbers.has_compact_key())
    }

    fn numbered_key(&self, index: usize) -> Result<AnySigningKey> {
        Ok(AnySigningKey::from_bytes(self.set, &message(index).repeat(2)[..self.set.seed_len()])?)
    }

    /// Gives the peer a new key, and returns ours, which is the same one if it can be.
    fn new_keys(&self) -> Result<AnySigningKey> {
        let Some(library) = &self.against.library else { return self.numbered_key(0) };
        let mut peer = library.borrow_mut();
        peer.generate()?;
        if !self.shares_formats() {
            return self.numbered_key(0);
        }
        let key = AnySigningKey::from_bytes(self.set, &peer.secret[..self.set.seed_len()])?;
        let public = key.verifying_key().to_vec();
        ensure!(peer.public.starts_with(&public), "the peer's public key is not ours");
        Ok(key)
    }

    /// From a seed to the encoded public key.
    pub fn keygen(&self) -> Result<Vec<Row>> {
        self.new_keys()?;
        let mut rows = self.against.compare(
            "keygen",
            Summary::Median,
            |peer| Contender::new(1, |_| peer.borrow_mut().generate()),
            |backend| {
                Contender::new(1, move |index| {
                    let key = self.numbered_key(index)?.with_backend(backend);
                    black_box(key.verifying_key().to_vec());
                    Ok(())
                })
            },
        )?;
        if self.set.hfev_parameters().is_some() || self.is_uov() {
            rows.extend(self.against.compare(
                "keygen into a slice",
                Summary::Median,
                |peer| Contender::new(1, |_| peer.borrow_mut().generate()),
                |backend| {
                    let mut bytes = vec![0; self.set.public_key_len()];
                    Contender::new(1, move |index| {
                        let key = self.numbered_key(index)?.with_backend(backend);
                        Ok(key.write_verifying_key(black_box(&mut bytes))?)
                    })
                },
            )?);
        }
        Ok(rows)
    }

    pub fn sign(&self) -> Result<Vec<Row>> {
        let key = self.new_keys()?;
        key.expand(|_, _| {});
        let from_seed = self.has_compact_key();
        let mut rows = self.sign_with("sign", &key, from_seed, |key| key)?;
        if self.set.mayo_parameters().is_some() {
            rows.extend(self.sign_with("expanded sign", &key, false, |key| key)?);
        }
        if matches!(self.set.family(), Family::Mayo(_) | Family::Snova(_) | Family::Uov(_)) {
            rows.extend(self.sign_with(
                "deterministic sign",
                &key,
                from_seed,
                AnySigningKey::deterministic,
            )?);
        }
        if self.set.hfev_parameters().is_none() {
            rows.extend(self.sign_with(
                "unchecked sign",
                &key,
                from_seed,
                AnySigningKey::without_fault_check,
            )?);
        }
        Ok(rows)
    }

    /// With `from_seed`, each signature starts by loading the key.
    fn sign_with(
        &self,
        operation: &'static str,
        key: &AnySigningKey,
        from_seed: bool,
        configure: fn(AnySigningKey) -> AnySigningKey,
    ) -> Result<Vec<Row>> {
        // Reading the clock would be a real part of a call of microseconds.
        let count =
            if self.set.hfev_parameters().is_some() || self.has_compact_key() { 1 } else { 64 };
        let messages = move |call: usize| (call * count..(call + 1) * count).map(message);
        let (theirs, ours) = (&RefCell::new(Vec::new()), &RefCell::new(Vec::new()));
        let rows = self.against.compare(
            operation,
            Summary::Mean,
            |peer| {
                Contender::new(count, move |call| {
                    messages(call).try_for_each(|message| {
                        theirs.borrow_mut().push(peer.borrow_mut().sign(&message)?);
                        Ok(())
                    })
                })
            },
            |backend| {
                let (key, seed) = (configure(key.clone().with_backend(backend)), key.to_seed());
                Contender::new(count, move |call| {
                    messages(call).try_for_each(|message| {
                        let signature = if from_seed {
                            let key = AnySigningKey::from_seed(self.set, &seed)?;
                            configure(key.with_backend(backend)).try_sign(&message)?
                        } else {
                            key.try_sign(&message)?
                        };
                        ours.borrow_mut().push((message, signature));
                        Ok(())
                    })
                })
            },
        )?;
        let (public, total, mut refused) = (key.verifying_key(), theirs.borrow().len(), 0);
        for signed in theirs.take() {
            match &self.against.library {
                Some(peer) if !self.shares_formats() => {
                    refused += usize::from(peer.borrow_mut().open(&signed).is_err());
                }
                _ => {
                    let (signature, message) = self.split(&signed);
                    public.verify(message, &AnySignature::from_bytes(self.set, signature)?)?;
                }
            }
        }
        // Some peers release a signature after their last attempt has failed.
        ensure!(20 * refused <= total, "the peer refused {refused} of its {total} signatures");
        ours.take()
            .iter()
            .try_for_each(|(message, signature)| public.verify(message, signature))?;
        Ok(rows)
    }

    pub fn verify(&self) -> Result<Vec<Row>> {
        let key = self.new_keys()?;
        let bytes = &key.verifying_key().to_vec();
        let public = &AnyVerifyingKey::from_bytes(self.set, bytes)?;
        let items: &Vec<_> = &(0..ROTATION).map(|i| (message(i), key.sign(&message(i)))).collect();
        let for_peer = |(message, signature): &([u8; 32], AnySignature)| match &self.against.library
        {
            Some(peer) if !self.shares_formats() => {
                own_valid_signature(&mut peer.borrow_mut(), message)
            }
            _ => Ok(self.join(signature.as_ref(), message)),
        };
        let joined = &items.iter().map(for_peer).collect::<Result<Vec<_>>>()?;
        let open_all = |peer: &RefCell<Peer>| -> Result<()> {
            joined.iter().try_for_each(|signed| peer.borrow_mut().open(signed))
        };
        let verify_all = |key: &dyn Verifier<AnySignature>| -> Result<()> {
            Ok(items.iter().try_for_each(|(message, signature)| key.verify(message, signature))?)
        };
        let peer = |peer| Contender::new(ROTATION, move |_| open_all(peer));

        let mut rows = self.against.compare("verify", Summary::Median, peer, |backend| {
            let public = public.clone().with_backend(backend);
            Contender::new(ROTATION, move |_| verify_all(&public))
        })?;
        if public.small_field_map().is_some() || self.set.signature_len() > 4096 {
            return Ok(rows);
        }

        let prepared = &public.prepare();
        rows.extend(self.against.compare("prepared verify", Summary::Median, peer, |backend| {
            let prepared = prepared.clone().with_backend(backend);
            Contender::new(ROTATION, move |_| verify_all(&prepared))
        })?);
        let batch: &Vec<_> = &items.iter().cycle().take(BATCH).cloned().collect();
        rows.extend(self.against.compare("batch verify", Summary::Median, peer, |backend| {
            let public = public.clone().with_backend(backend);
            Contender::new(BATCH, move |_| {
                ensure!(public.verify_batch(batch) == [true; BATCH], "a valid item was refused");
                Ok(())
            })
        })?);

        // GeMSS's peer has no decoding, so it gets a copy of the key instead.
        rows.extend(self.against.compare(
            "decode+verify",
            Summary::Median,
            |peer| {
                Contender::new(1, |index| {
                    if public.quadratic_map().is_some() {
                        black_box(black_box(bytes).clone());
                    }
                    peer.borrow_mut().open(&joined[index % ROTATION])
                })
            },
            |backend| {
                Contender::new(1, move |index| {
                    let (message, signature) = &items[index % ROTATION];
                    Ok(AnyVerifyingKey::from_bytes(self.set, bytes)?
                        .with_backend(backend)
                        .verify(message, signature)?)
                })
            },
        )?);
        rows.extend(self.against.compare("borrow+verify", Summary::Median, peer, |backend| {
            Contender::new(ROTATION, move |_| {
                items.iter().try_for_each(|(message, signature)| {
                    let key = AnyVerifyingKeyRef::from_bytes(self.set, bytes)?;
                    Ok(key.with_backend(backend).verify(message, signature)?)
                })
            })
        })?);
        Ok(rows)
    }
}

fn own_valid_signature(peer: &mut Peer, message: &[u8]) -> Result<Vec<u8>> {
    for attempt in 0..10 {
        let signed = peer.sign(&[&message[..31], &[attempt]].concat())?;
        if peer.open(&signed).is_ok() {
            return Ok(signed);
        }
    }
    bail!("the peer does not round-trip")
}
