//! Comparing key encapsulation with a peer's encryption of 32 bytes.

use std::{cell::Cell, hint::black_box};

use anyhow::{Context, Result, ensure};
use mqsig::{Set, kem::DecapsulationKey};
use rand::{SeedableRng, rngs::StdRng};

use crate::{
    comparison::{Comparison, ROTATION, Row, message},
    race::{Contender, Summary},
};

pub fn compare(set: &'static Set, against: &Comparison<'_>) -> Result<Vec<Row>> {
    let library = against.library.as_ref().context("no paper times this")?;
    let mut rows = against.compare(
        "keygen",
        Summary::Median,
        |peer| Contender::new(1, |_| peer.borrow_mut().generate()),
        |backend| {
            Contender::new(1, move |index| {
                let key = DecapsulationKey::from_bytes(set, &message(index))?.with_backend(backend);
                black_box(key.encapsulation_key().to_vec());
                Ok(())
            })
        },
    )?;

    let key = DecapsulationKey::from_bytes(set, &message(0))?;
    let (public, mut rng) = (key.encapsulation_key(), StdRng::seed_from_u64(0));
    let ours = &Vec::from_iter((0..ROTATION).map(|_| public.encapsulate_with_rng(&mut rng)));
    let encrypt = |index: usize| library.borrow_mut().encrypt(&message(index));
    let theirs = &(0..ROTATION).map(encrypt).collect::<Result<Vec<_>>>()?;
    let wrong = &Cell::new(0);
    rows.extend(against.compare(
        "decapsulate",
        Summary::Median,
        |peer| {
            Contender::new(ROTATION, move |_| {
                let mut peer = peer.borrow_mut();
                let fails = |&i: &usize| peer.decrypt(&theirs[i]) != Some(&message(i));
                wrong.set((0..ROTATION).filter(fails).count());
                // Without a confirmation, a peer may pick the wrong one of several plaintexts.
                ensure!(wrong.get() < ROTATION / 8, "the peer does not round-trip");
                Ok(())
            })
        },
        |backend| {
            let key = key.clone().with_backend(backend);
            Contender::new(ROTATION, move |_| {
                let all =
                    ours.iter().all(|(ciphertext, sent)| key.decapsulate(ciphertext) == *sent);
                ensure!(all, "decapsulation failed");
                Ok(())
            })
        },
    )?);
    eprintln!("The peer got {} of {ROTATION} messages wrong.", wrong.get());
    Ok(rows)
}
