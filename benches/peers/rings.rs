//! Ring signatures at the size that a set is made for, against Tables 4 to 6 of their paper.

use anyhow::{Context, Result, ensure};
use mqsig::{
    AnySigningKey, Set,
    ring::{AnyRing, AnyRingSignature, Construction},
    signature::{Keypair, Signer, Verifier},
};
use rand::{Rng, SeedableRng, rngs::StdRng};

use crate::{
    comparison::{Comparison, ROTATION, Row, message},
    race::{Contender, Summary},
};

pub fn compare(
    set: &'static Set,
    construction: Construction,
    against: &Comparison<'_>,
) -> Result<Vec<Row>> {
    let size = set.ring_size().context("the set is not made for rings")?;
    let key = |index: usize| AnySigningKey::from_bytes(set, &message(index)[..set.seed_len()]);
    let keys = (0..size).map(key).collect::<Result<Vec<_>, _>>()?;
    let ring =
        &AnyRing::new(keys.iter().map(Keypair::verifying_key))?.with_construction(construction)?;
    let [sign, verify] = match construction {
        Construction::Sum => ["sum sign", "sum verify"],
        _ => ["chain sign", "chain verify"],
    };

    // The signer verifies each signature itself.
    let mut rows = against.compare_with_paper(sign, Summary::Mean, |backend| {
        let signer = ring.clone().with_backend(backend).signer(&keys[0]).expect("it is a member");
        Contender::new(1, move |index| Ok(signer.try_sign(&message(index)).map(drop)?))
    })?;

    // Random inputs take the same work as valid ones, which would take minutes to make.
    let mut rng = StdRng::seed_from_u64(0);
    let mut random = |_: usize| {
        let mut bytes = vec![0; ring.signature_len()];
        rng.fill_bytes(&mut bytes[..ring.signature_len() - 1]);
        AnyRingSignature::from_bytes(set, construction, &bytes)
    };
    let signatures = &(0..ROTATION).map(&mut random).collect::<Result<Vec<_>, _>>()?;
    rows.extend(against.compare_with_paper(verify, Summary::Median, |backend| {
        let ring = ring.clone().with_backend(backend);
        Contender::new(ROTATION, move |_| {
            ensure!(
                signatures.iter().all(|each| ring.verify(b"", each).is_err()),
                "a random one was valid"
            );
            Ok(())
        })
    })?);
    Ok(rows)
}
