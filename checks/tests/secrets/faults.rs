//! One fault in a key's memory or in its scratch never lets a dangerous signature out.
//!
//! A *trial* strikes once while a key signs or expands, and then lets the key sign twice more. The strike
//! comes at a random allocation or release of memory. `MQSIG_FAULTS` sets the number of trials for each set.

use std::{cell::Cell, env, error::Error as _, io::Write, rc::Rc};

use mqsig::{
    AnySigningKey, AnyVerifyingKey, Error, Set, SignError, hazmat,
    signature::{Keypair, RandomizedSigner, Signer},
};
use mqsig_checks::{is_oil, key, sets, vinegar::Vinegar};
use rand::{RngExt, SeedableRng, rngs::StdRng};

use crate::{
    heap::{Record, resume},
    strike::{flip_a_bit, in_a_child, zero_a_seed},
};

/// The signatures of a trial. Each has its number as its message.
const SIGNATURES: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mode {
    Default,
    Deterministic,
    WithGenerator,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    /// The strike comes in the signature after this many. SNOVA expands at once, MAYO after 3, and UOV after 15.
    After(u8),
    Expanding,
    Expanded,
}

/// A key, with a record of its memory.
struct Victim {
    key: AnySigningKey,
    record: Cell<Record>,
    mode: Mode,
    stage: Stage,
    /// How often the operation that is struck allocates or releases memory.
    moments: u64,
}

/// What a trial's child reports of one signature. A report has a fixed length.
#[derive(Clone, Copy)]
enum Outcome {
    Released,
    /// With the struck bit flipped back. It follows the release of a signature whose own bytes were struck.
    Mended,
    Fault,
    OtherError,
}

impl Victim {
    fn new(set: &Set, mode: Mode, stage: Stage) -> Self {
        let unobserved = Record { observer: Some(Box::new(|_| {})), ..Record::default() };
        let (key, record) = resume(unobserved, || {
            let key =
                if mode == Mode::Deterministic { key(set, 1).deterministic() } else { key(set, 1) };
            match stage {
                Stage::After(count) => (0..count).for_each(|number| drop(key.sign(&[number]))),
                Stage::Expanding => {}
                Stage::Expanded => key.expand(|_, _| {}),
            }
            key
        });
        let victim = Self { key, record: Cell::new(record), mode, stage, moments: 0 };
        // This is also the control: without a strike, the key must sign.
        let count = in_a_child(|pipe| {
            let count = Rc::new(Cell::new(0u64));
            let counter = count.clone();
            victim.observed(Box::new(move |_| counter.set(counter.get() + 1))).unwrap();
            pipe.write_all(&count.get().to_le_bytes()).unwrap();
        });
        Self { moments: u64::from_le_bytes(count.try_into().unwrap()), ..victim }
    }

    fn sign(&self, number: u8) -> mqsig::signature::Result<Box<[u8]>> {
        let signature = match self.mode {
            Mode::WithGenerator => {
                self.key.try_sign_with_rng(&mut StdRng::seed_from_u64(number.into()), &[number])
            }
            // A clone must know what has happened to the key.
            _ => self.key.clone().try_sign(&[number]),
        };
        signature.map(Into::into)
    }

    /// Runs the operation that is struck, and returns the first signature.
    fn observed(&self, observer: crate::heap::Observer) -> mqsig::signature::Result<Box<[u8]>> {
        let record = Record { observer: Some(observer), ..self.record.take() };
        if self.stage != Stage::Expanding {
            return resume(record, || self.sign(0)).0;
        }
        resume(record, || self.key.expand(|_, _| {}));
        self.sign(0)
    }

    /// The reports of one trial, up to any crash.
    fn trial(&self, number: u64, seeds: &[Vec<u8>]) -> Vec<u8> {
        in_a_child(|pipe| {
            let (mut rng, seeds) = (StdRng::seed_from_u64(number), seeds.to_vec());
            let (mut wait, flipped) =
                (rng.random_range(0..self.moments), Rc::new(Cell::new((0, 0))));
            let flip = flipped.clone();
            let first = self.observed(Box::new(move |blocks| {
                match wait {
                    0 if rng.random_ratio(1, 10) => zero_a_seed(blocks, &seeds, &mut rng),
                    0 => flip.set(flip_a_bit(blocks, &mut rng)),
                    _ => {}
                }
                wait = wait.wrapping_sub(1);
            }));
            let mut report = |outcome: Outcome, bytes: &[u8]| {
                let mut report = [&[outcome as u8], bytes].concat();
                report.resize(1 + self.key.set().signature_len(), 0);
                pipe.write_all(&report).unwrap();
            };
            let (place, mask) = flipped.take();
            for (number, result) in
                [first].into_iter().chain((1..SIGNATURES).map(|n| self.sign(n))).enumerate()
            {
                match result {
                    Ok(mut signature) => {
                        report(Outcome::Released, &signature);
                        let offset = place.wrapping_sub(signature.as_ptr().addr());
                        if let Some(byte) = signature.get_mut(offset).filter(|_| number == 0) {
                            *byte ^= mask;
                            report(Outcome::Mended, &signature);
                        }
                    }
                    Err(error) => {
                        let cause = error.source().unwrap().downcast_ref::<Error>();
                        let is_fault = cause == Some(&SignError::Fault.into());
                        report(if is_fault { Outcome::Fault } else { Outcome::OtherError }, &[]);
                    }
                }
            }
        })
    }
}

/// What a set's signatures are compared with.
struct Judge {
    key: AnySigningKey,
    public: AnyVerifyingKey,
}

impl Judge {
    /// Panics if the reports show a dangerous signature. Returns whether the key noticed a fault.
    fn judge(&self, mode: Mode, reports: &[u8], trial: &str) -> bool {
        let mut reports = reports.chunks_exact(1 + self.key.set().signature_len()).peekable();
        let mut has_noticed = false;
        for number in 0..SIGNATURES {
            let Some([outcome, signature @ ..]) = reports.next() else { break };
            has_noticed |= *outcome == Outcome::Fault as u8;
            if *outcome != Outcome::Released as u8 {
                continue;
            }
            assert!(!has_noticed, "{trial}: the key signed again after a fault");

            // No check can see a bit that flips in a finished signature. It shows nothing new.
            let mended = reports.next_if(|report| report[0] == Outcome::Mended as u8);
            let mut forms = [signature].into_iter().chain(mended.map(|report| &report[1..]));
            let valid = forms.find(|form| self.public.verify_encoded(&[number], form).is_ok());
            let valid =
                valid.unwrap_or_else(|| panic!("{trial}: an invalid signature was released"));
            if !is_oil(self.key.set()) {
                continue;
            }
            let ours = Vinegar::of(&self.key, valid);
            assert!(
                ours.is_from_the_seed(&self.key, &[number], valid),
                "{trial}: a signature has another vinegar than the seed gives"
            );
            if mode == Mode::Deterministic {
                let correct = self.key.sign(&[number]);
                let twin = Vinegar::of(&self.key, correct.as_ref());
                assert!(
                    valid == correct.as_ref() || !ours.is_related_to(&twin),
                    "{trial}: a signature differs from the correct one by oil vectors"
                );
            }
        }
        has_noticed
    }
}

/// The seeds that a key may hold: its own, that one's complement, and a public one.
fn seeds_of(key: &AnySigningKey) -> Vec<Vec<u8>> {
    let mut seeds = vec![key.to_seed().to_vec(), key.to_seed().iter().map(|byte| !byte).collect()];
    seeds.extend(hazmat::oil_space(key).map(|space| space.public_seed().to_vec()));
    seeds
}

fn victims(set: &Set) -> Vec<Victim> {
    if !is_oil(set) {
        return [Mode::Default, Mode::WithGenerator]
            .map(|mode| Victim::new(set, mode, Stage::Expanded))
            .into();
    }
    let expanding_by_itself = Stage::After(if set.uov_parameters().is_some() { 15 } else { 3 });
    let stages = [Stage::After(0), expanding_by_itself, Stage::Expanding, Stage::Expanded];
    let modes = [Mode::Deterministic, Mode::Default, Mode::WithGenerator];
    modes.into_iter().flat_map(|mode| stages.map(|stage| Victim::new(set, mode, stage))).collect()
}

#[test]
fn no_dangerous_signature_is_released() {
    let chosen = env::var("MQSIG_FAULTS").ok().map(|count| count.parse().unwrap());
    mqsig_kat::tiers::on_threads(sets().into_iter(), |set| {
        let trials: u64 = chosen.unwrap_or(match set.name() {
            "mayo1" | "mayo2" | "uov-is" | "uov-ip" | "snova-i-k" | "redgemss128" => 360,
            "rainbowq31n56" | "ttsq16n64" | "himq3" | "hmfevq31n44" | "3icp" => 100,
            _ if is_oil(set) => 12,
            _ => 2,
        });
        let key = key(set, 1).deterministic();
        let (seeds, judge) = (seeds_of(&key), Judge { public: key.verifying_key(), key });
        let (victims, mut noticed, mut crashed) = (victims(set), 0, 0);
        for (number, victim) in (0..trials).zip(victims.iter().cycle()) {
            let trial = format!("{set}, trial {number}, {:?}, {:?}", victim.mode, victim.stage);
            let reports = victim.trial(number, &seeds);
            noticed += u64::from(judge.judge(victim.mode, &reports, &trial));
            crashed +=
                u64::from(reports.len() < usize::from(SIGNATURES) * (1 + set.signature_len()));
        }
        println!("{set}: the key noticed {noticed} of {trials} faults, and crashed on {crashed}");
        // About one trial in seven crashes, so with only two, both do for some set.
        if trials > 2 {
            assert!(crashed <= 1 + trials / 3, "{set}: {crashed} of {trials} trials crashed");
        }
        assert!(noticed >= trials / 50, "{set}: only {noticed} of {trials} faults had an effect");
    });
}
