//! What is compared. Each side checks the other's keys and signatures.

use std::{cell::RefCell, hint::black_box, time::Duration};

use anyhow::{Result, ensure};
use mqsig::{
    AnySignature, AnySigningKey, AnyVerifyingKey, Backend, Set,
    signature::{Keypair, Signer, Verifier},
};
use serde::Serialize;

use crate::{
    library::Peer,
    race::{Contender, Summary, Time, race},
};

/// Distinct signatures to verify in turn. Repeating one would train the branch predictor.
const ROTATION: usize = 256;

const BATCH: usize = 1024;

#[derive(Serialize)]
pub struct Row {
    pub set: &'static str,
    pub operation: &'static str,
    pub backend: &'static str,
    pub peer: Time,
    pub ours: Time,
    pub ratio: f64,
}

pub struct Comparison<'a> {
    pub set: &'static Set,
    pub peer: RefCell<Peer>,
    pub backends: &'a [Backend],
    pub limit: Duration,
}

fn message(index: usize) -> [u8; 32] {
    let mut message = [0; 32];
    message[..size_of::<usize>()].copy_from_slice(&index.to_le_bytes());
    message
}

impl Comparison<'_> {
    fn compare<'a>(
        &self,
        operation: &'static str,
        summary: Summary,
        peer: Contender<'a>,
        ours: impl Fn(Backend) -> Contender<'a>,
    ) -> Result<Vec<Row>> {
        let mut contenders = vec![peer];
        contenders.extend(self.backends.iter().copied().map(ours));
        let times = race(&mut contenders, summary, self.limit)?;
        let (set, peer) = (self.set.name(), times[0]);
        let row = |(backend, &ours): (&Backend, &Time)| {
            let ratio = peer.microseconds / ours.microseconds;
            Row { set, operation, backend: backend.name(), peer, ours, ratio }
        };
        Ok(self.backends.iter().zip(&times[1..]).map(row).collect())
    }

    /// Gives the peer a new key, and returns ours from the same seed.
    fn shared_key(&self) -> Result<AnySigningKey> {
        let mut peer = self.peer.borrow_mut();
        peer.generate()?;
        let key = AnySigningKey::from_bytes(self.set, peer.seed())?;
        ensure!(
            key.verifying_key().to_vec() == peer.public_key(),
            "the peer's public key is not ours"
        );
        Ok(key)
    }

    /// From a seed to the encoded public key.
    pub fn keygen(&self) -> Result<Vec<Row>> {
        self.shared_key()?;
        let peer = Contender::new(1, |_| self.peer.borrow_mut().generate());
        self.compare("keygen", Summary::Median, peer, |backend| {
            Contender::new(1, move |index| {
                let key =
                    AnySigningKey::from_bytes(self.set, &message(index)[..self.set.seed_len()])?;
                black_box(key.with_backend(backend).verifying_key().to_vec());
                Ok(())
            })
        })
    }

    pub fn sign(&self) -> Result<Vec<Row>> {
        let key = self.shared_key()?;
        let signed = &RefCell::new(Vec::new());
        let peer = Contender::new(1, |index| {
            let signature =
                AnySignature::from_bytes(self.set, self.peer.borrow_mut().sign(&message(index))?)?;
            signed.borrow_mut().push((index, signature));
            Ok(())
        });
        let rows = self.compare("sign", Summary::Mean, peer, |backend| {
            let key = key.clone().with_backend(backend);
            Contender::new(1, move |index| {
                signed.borrow_mut().push((index, key.try_sign(&message(index))?));
                Ok(())
            })
        })?;
        let public = key.verifying_key();
        signed
            .take()
            .iter()
            .try_for_each(|(index, signature)| public.verify(&message(*index), signature))?;
        Ok(rows)
    }

    pub fn verify(&self) -> Result<Vec<Row>> {
        let key = self.shared_key()?;
        let (public, bytes) = (&key.verifying_key(), &key.verifying_key().to_vec());
        let items: &Vec<_> = &(0..ROTATION).map(|i| (message(i), key.sign(&message(i)))).collect();
        let joined: Vec<_> = items
            .iter()
            .map(|(message, signature)| [signature.as_ref(), message].concat())
            .collect();
        let peer = || {
            Contender::new(ROTATION, |_| {
                joined.iter().try_for_each(|signed| self.peer.borrow_mut().open(signed))
            })
        };
        let verify_all = |key: &dyn Verifier<AnySignature>| -> Result<()> {
            Ok(items.iter().try_for_each(|(message, signature)| key.verify(message, signature))?)
        };

        let mut rows = self.compare("verify", Summary::Median, peer(), |backend| {
            let public = public.clone().with_backend(backend);
            Contender::new(ROTATION, move |_| verify_all(&public))
        })?;

        let prepared = &public.prepare();
        rows.extend(self.compare("prepared verify", Summary::Median, peer(), |backend| {
            let prepared = prepared.clone().with_backend(backend);
            Contender::new(ROTATION, move |_| verify_all(&prepared))
        })?);
        let batch: &Vec<_> = &items.iter().cycle().take(BATCH).cloned().collect();
        rows.extend(self.compare("batch verify", Summary::Median, peer(), |backend| {
            let public = public.clone().with_backend(backend);
            Contender::new(BATCH, move |_| {
                ensure!(public.verify_batch(batch) == [true; BATCH], "a valid item was refused");
                Ok(())
            })
        })?);

        // The peer has no decoding, so it gets a copy of the key instead.
        let copy_and_verify = Contender::new(1, |index| {
            black_box(black_box(bytes).clone());
            self.peer.borrow_mut().open(&joined[index % ROTATION])
        });
        rows.extend(self.compare(
            "decode+verify",
            Summary::Median,
            copy_and_verify,
            |backend| {
                Contender::new(1, move |index| {
                    let (message, signature) = &items[index % ROTATION];
                    Ok(AnyVerifyingKey::from_bytes(self.set, bytes)?
                        .with_backend(backend)
                        .verify(message, signature)?)
                })
            },
        )?);
        Ok(rows)
    }
}
