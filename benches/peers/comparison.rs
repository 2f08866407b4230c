//! One set against one peer.

use std::{cell::RefCell, time::Duration};

use anyhow::Result;
use mqsig::Backend;
use serde::Serialize;

use crate::{
    library::Peer,
    paper,
    race::{Contender, Summary, Time, race},
};

/// Distinct inputs to take in turn. Repeating one would train the branch predictor.
pub const ROTATION: usize = 256;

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
    pub name: &'static str,
    /// Without a library, the peer is the set's paper.
    pub library: Option<RefCell<Peer>>,
    pub backends: &'a [Backend],
    pub limit: Duration,
}

pub fn message(index: usize) -> [u8; 32] {
    let mut message = [0; 32];
    message[..size_of::<usize>()].copy_from_slice(&index.to_le_bytes());
    message
}

impl Comparison<'_> {
    pub fn compare<'a>(
        &'a self,
        operation: &'static str,
        summary: Summary,
        theirs: impl FnOnce(&'a RefCell<Peer>) -> Contender<'a>,
        ours: impl Fn(Backend) -> Contender<'a>,
    ) -> Result<Vec<Row>> {
        match &self.library {
            Some(library) => self.run(operation, summary, theirs(library), ours),
            None => self.compare_with_paper(operation, summary, ours),
        }
    }

    /// Gives no row if the paper has no time for the operation.
    pub fn compare_with_paper<'a>(
        &self,
        operation: &'static str,
        summary: Summary,
        ours: impl Fn(Backend) -> Contender<'a>,
    ) -> Result<Vec<Row>> {
        match paper::cycles(self.name, operation) {
            Some(cycles) => self.run(operation, summary, paper::clock(cycles), ours),
            None => Ok(Vec::new()),
        }
    }

    fn run<'a>(
        &self,
        operation: &'static str,
        summary: Summary,
        peer: Contender<'a>,
        ours: impl Fn(Backend) -> Contender<'a>,
    ) -> Result<Vec<Row>> {
        let mut contenders = vec![peer];
        contenders.extend(self.backends.iter().copied().map(ours));
        let times = race(&mut contenders, summary, self.limit)?;
        let (set, peer) = (self.name, times[0]);
        let row = |(backend, &ours): (&Backend, &Time)| {
            let ratio = peer.microseconds / ours.microseconds;
            Row { set, operation, backend: backend.name(), peer, ours, ratio }
        };
        Ok(self.backends.iter().zip(&times[1..]).map(row).collect())
    }
}
