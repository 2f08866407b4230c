//! Times signing with several sets in turns, and prints each mean over that of the first.

#[allow(dead_code, reason = "only the peer benchmark takes medians")]
#[path = "peers/race.rs"]
mod race;

use std::{hint::black_box, time::Duration};

use anyhow::Result;
use clap::Parser;
use mqsig::{AnySigningKey, Set, signature::Signer};
use race::{Contender, Summary, race};

#[derive(Parser)]
struct Arguments {
    #[arg(required = true, value_parser = Set::find)]
    sets: Vec<&'static Set>,

    /// Passed by Cargo
    #[arg(long, hide = true)]
    bench: bool,
}

fn contender(set: &'static Set) -> Result<Contender<'static>> {
    let key = AnySigningKey::from_bytes(set, &vec![0; set.seed_len()])?;
    key.expand(|_, _| {});
    Ok(Contender::new(1, move |index| {
        black_box(key.try_sign(&index.to_le_bytes())?);
        Ok(())
    }))
}

fn main() -> Result<()> {
    let sets = Arguments::parse().sets;
    let mut contenders = sets.iter().map(|&set| contender(set)).collect::<Result<Vec<_>>>()?;
    let times = race(&mut contenders, Summary::Mean, Duration::from_secs(60))?;
    for (set, time) in sets.iter().zip(&times) {
        let (mean, error) = (time.microseconds, 100.0 * time.error);
        println!("{set}: {mean:.0} µs ± {error:.0}%, ratio {:.2}", mean / times[0].microseconds);
    }
    Ok(())
}
