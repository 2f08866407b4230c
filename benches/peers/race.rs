//! Timing several contenders in turns, so that the machine's noise falls on all alike.

use std::time::{Duration, Instant};

use anyhow::Result;
use serde::Serialize;

/// One call does `operations` operations. Its argument counts the calls, to rotate inputs by.
pub struct Contender<'a> {
    pub operations: f64,
    pub call: Box<dyn FnMut(usize) -> Result<()> + 'a>,
}

impl<'a> Contender<'a> {
    pub fn new(operations: usize, call: impl FnMut(usize) -> Result<()> + 'a) -> Self {
        Self::scaled(operations as f64, call)
    }

    pub fn scaled(operations: f64, call: impl FnMut(usize) -> Result<()> + 'a) -> Self {
        Self { operations, call: Box::new(call) }
    }
}

/// How the samples become one time.
#[derive(Clone, Copy)]
pub enum Summary {
    /// For signing, whose slow calls are retries and not noise.
    Mean,
    Median,
}

/// The time of one operation.
#[derive(Clone, Copy, Serialize)]
pub struct Time {
    pub microseconds: f64,
    /// The standard error of the mean, as a fraction of it.
    pub error: f64,
    pub samples: usize,
}

impl Time {
    fn new(samples: &[f64], summary: Summary) -> Self {
        let count = samples.len() as f64;
        let mean = samples.iter().sum::<f64>() / count;
        let variance =
            samples.iter().map(|time| (time - mean).powi(2)).sum::<f64>() / (count - 1.0);
        let mut sorted = samples.to_vec();
        sorted.sort_by(f64::total_cmp);
        let microseconds = match summary {
            Summary::Mean => mean,
            Summary::Median => sorted[sorted.len() / 2],
        };
        Self { microseconds, error: (variance / count).sqrt() / mean, samples: samples.len() }
    }
}

/// Takes turns until every contender's error is under `TARGET_ERROR`, or `limit` has passed.
pub fn race(
    contenders: &mut [Contender<'_>],
    summary: Summary,
    limit: Duration,
) -> Result<Vec<Time>> {
    /// The error of a ratio of two such times is about 5%.
    const TARGET_ERROR: f64 = 0.035;
    const TURN: Duration = Duration::from_millis(20);
    const MIN_TURNS: usize = 15;

    let mut samples = vec![Vec::new(); contenders.len()];
    let start = Instant::now();
    for turns in 1.. {
        // Whoever has the slowest calls sets the pace, and the quicker ones fill a part of its time.
        let turn = TURN.max(start.elapsed() / (10 * turns as u32));
        for (contender, samples) in contenders.iter_mut().zip(&mut samples) {
            let turn_start = Instant::now();
            while turn_start.elapsed() < turn {
                let call_start = Instant::now();
                (contender.call)(samples.len())?;
                samples.push(call_start.elapsed().as_secs_f64() * 1e6 / contender.operations);
            }
        }
        let precise =
            samples.iter().all(|samples| Time::new(samples, summary).error < TARGET_ERROR);
        if (turns >= MIN_TURNS && precise) || (turns >= 2 && start.elapsed() > limit) {
            break;
        }
    }
    Ok(samples.iter().map(|samples| Time::new(samples, summary)).collect())
}
