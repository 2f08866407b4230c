//! The `mqsig` program.

#![forbid(unsafe_code)]

mod arguments;
mod attacks;
mod design;
mod encoding;
mod help;
mod input;
mod inspect;
mod kem;
mod keys;
mod list;
mod output;
mod overwrite;
mod print;
mod progress;
mod ring;
mod sets;
mod signatures;
mod speed;

use std::{error::Error, io::Write, process::ExitCode};

use anyhow::{Result, anyhow};
use arguments::{Arguments, Command, RingCommand};
use clap::{
    Parser,
    error::{ContextKind, ErrorKind},
};

/// A well-formed signature or ciphertext that fails its check: the one error with exit status 1.
#[derive(Debug, thiserror::Error)]
#[error("the {0} is not valid")]
struct Invalid(&'static str);

fn main() -> ExitCode {
    let arguments =
        Arguments::try_parse().map_err(|error| match error.get(ContextKind::InvalidArg) {
            // A bad value gets one line, like any other bad input.
            Some(flag) if error.kind() == ErrorKind::ValueValidation => {
                anyhow!("{flag}: {}", error.source().unwrap_or(&error))
            }
            _ => error.exit(),
        });
    match arguments.and_then(run) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            note(&format!("{error:#}"));
            ExitCode::from(if error.is::<Invalid>() { 1 } else { 2 })
        }
    }
}

fn run(Arguments { backend, command }: Arguments) -> Result<()> {
    let backend = backend.unwrap_or_default();
    match command {
        Command::List(arguments) => list::list(&arguments),
        Command::Keygen(arguments) => keys::keygen(&arguments, backend),
        Command::Pubkey(arguments) => keys::pubkey(&arguments, backend),
        Command::Sign(arguments) => signatures::sign(&arguments, backend),
        Command::Verify(arguments) => signatures::verify(&arguments, backend),
        Command::Ring(RingCommand::Sign(arguments)) => ring::sign(&arguments, backend),
        Command::Ring(RingCommand::Verify(arguments)) => ring::verify(&arguments, backend),
        Command::Encapsulate(arguments) => kem::encapsulate(&arguments, backend),
        Command::Decapsulate(arguments) => kem::decapsulate(&arguments, backend),
        Command::Inspect(arguments) => inspect::inspect(&arguments, backend),
        Command::Estimate(arguments) => attacks::estimate(&arguments),
        Command::Design(arguments) => design::design(&arguments),
        Command::Speed(arguments) => speed::speed(&arguments, backend),
        Command::Completions { shell } => help::completions(shell),
        Command::Man { out } => help::man(out.as_deref()),
    }
}

/// Writes one line to standard error. If that fails there is nowhere left to say so.
fn note(line: &str) {
    let _ = writeln!(std::io::stderr(), "mqsig: {line}");
}
