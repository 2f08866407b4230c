//! Verifies with every named set that needs no heap.
//!
//! On a microcontroller it is only linked, with no allocator. On a large machine the tests in `kat/` run it.

#![cfg_attr(target_os = "none", no_std, no_main)]

#[cfg_attr(target_os = "none", path = "linked.rs")]
mod host;

use mqsig::{signature::Verifier, *};

/// Takes a key, a message and signatures end to end. It reports each verdict, and returns the key's fingerprint.
type Check = fn(&[u8], &[u8], &[u8], &mut dyn FnMut(bool)) -> Result<Fingerprint, Error>;

fn check<S: ParameterSet>(
    key: &[u8],
    message: &[u8],
    signatures: &[u8],
    report: &mut dyn FnMut(bool),
) -> Result<Fingerprint, Error> {
    let key = VerifyingKeyRef::<S>::try_from(key)?;
    let mut hasher = key.set().hasher();
    message.chunks(7).for_each(|piece| hasher.update(piece));
    for signature in signatures.chunks(S::SIGNATURE_LEN) {
        let signature = Signature::<S>::try_from(signature)?;
        let is_valid = key.verify_stream(&hasher, &signature).is_ok();
        assert_eq!(key.verify(message, &signature).is_ok(), is_valid);
        report(is_valid);
    }
    Ok(key.fingerprint())
}

macro_rules! checks {
    ($($set:ident)+) => { &[$((<$set as ParameterSet>::SET, check::<$set>)),+] };
}

static CHECKS: &[(&Set, Check)] = checks! {
    Gemss128 Gemss192 Gemss256 BlueGemss128 BlueGemss192 BlueGemss256 RedGemss128 RedGemss192 RedGemss256
    WhiteGemss128 WhiteGemss192 WhiteGemss256 CyanGemss128 CyanGemss192 CyanGemss256
    MagentaGemss128 MagentaGemss192 MagentaGemss256 Fgemss128 Fgemss192 Fgemss256
    DualModeMs128 DualModeMs192 DualModeMs256 SparseGemss128 SparseGemss192 SparseGemss256
    SparseBlueGemss128 SparseBlueGemss192 SparseBlueGemss256 ProjectedGemss128 SaltedFgemss128 DualModeFgemss128
    RingGemss5 RingGemss10 RingGemss20 RingGemss50
    ProjectedRingGemss5 ProjectedRingGemss10 ProjectedRingGemss20 ProjectedRingGemss50
    UovIs UovIsPkc UovIp UovIpPkc UovIii UovIiiPkc UovV UovVPkc
    UovIpR2 UovIpPkcR2 UovIiiR2 UovIiiPkcR2 UovVR2 UovVPkcR2
    Mayo1 Mayo2 Mayo3 Mayo5 Mayo1R2 Mayo2R2 Mayo3R2 Mayo5R2
    SnovaIK SnovaIB SnovaIS SnovaIiiK SnovaIiiB SnovaIiiS SnovaVK SnovaVB SnovaVS
};

#[cfg(not(target_os = "none"))]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    host::run()
}
