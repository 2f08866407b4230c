//! The `mqsig` program.

#![forbid(unsafe_code)]
#![cfg_attr(
    not(feature = "password"),
    allow(dead_code, reason = "the command `password` uses the rest")
)]

mod arguments;
mod attacks;
mod convert;
mod custom;
mod design;
mod encoding;
mod export;
mod help;
mod identity;
mod input;
mod inspect;
mod kem;
mod keys;
mod list;
mod output;
mod overwrite;
mod password;
mod pem_file;
mod print;
mod progress;
mod release;
mod ring;
mod secrets;
mod sets;
mod sign;
mod signature_files;
mod speed;
mod standing;
mod streams;
mod text;
mod trust;
mod verify;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use anyhow::Result;
use arguments::{Arguments, Command, ReleaseCommand, RingCommand};

/// A well-formed ring signature or ciphertext that fails its check, which gives exit status 1.
#[derive(Debug, thiserror::Error)]
#[error("the {0} is not valid")]
struct Invalid(&'static str);

/// The exit status of a command that has already said what went wrong.
#[derive(Debug, thiserror::Error)]
#[error("status {0}")]
struct Reported(u8);

fn main() -> ExitCode {
    let result = arguments::parse().and_then(run);
    let Err(error) = print::finish().and(result) else { return ExitCode::SUCCESS };
    if let Some(&Reported(status)) = error.downcast_ref() {
        return ExitCode::from(status);
    }
    // A reader that leaves early, as `head` does, has what it came for.
    let cause = error.root_cause().downcast_ref::<io::Error>();
    if cause.is_none_or(|cause| cause.kind() != io::ErrorKind::BrokenPipe) {
        note(&format!("{error:#}"));
    }
    ExitCode::from(if error.is::<Invalid>() { 1 } else { 2 })
}

fn run(Arguments { backend, command }: Arguments) -> Result<()> {
    let backend = backend.unwrap_or_default();
    match command {
        Command::List(arguments) => list::list(&arguments),
        Command::Keygen(arguments) => keys::keygen(&arguments, backend),
        Command::Pubkey(arguments) => keys::pubkey(&arguments, backend),
        Command::Sign(arguments) => sign::sign(&arguments, backend),
        Command::Verify(arguments) => verify::verify(&arguments, backend),
        Command::Release(ReleaseCommand::Sign(arguments)) => release::sign(&arguments, backend),
        Command::Release(ReleaseCommand::Verify(arguments)) => release::verify(&arguments, backend),
        Command::Release(ReleaseCommand::Cosign(arguments)) => release::cosign(&arguments, backend),
        Command::Ring(RingCommand::Sign(arguments)) => ring::sign(&arguments, backend),
        Command::Ring(RingCommand::Verify(arguments)) => ring::verify(&arguments, backend),
        Command::Encapsulate(arguments) => kem::encapsulate(&arguments, backend),
        Command::Decapsulate(arguments) => kem::decapsulate(&arguments, backend),
        Command::Inspect(arguments) => inspect::inspect(&arguments, backend),
        Command::Convert(arguments) => convert::convert(&arguments),
        Command::Export(arguments) => export::export(&arguments, backend),
        Command::Password(arguments) => password::change(&arguments),
        Command::Estimate(arguments) => attacks::estimate(&arguments),
        Command::Design(arguments) => design::design(&arguments),
        Command::Speed(arguments) => speed::speed(&arguments, backend),
        Command::Completions { shell } => help::completions(shell),
        Command::Man { out, force } => help::man(out.as_deref(), force),
    }
}

/// Writes one line to standard error. If that fails there is nowhere left to say so.
fn note(line: &str) {
    let _ = io::stderr().write_all(format!("mqsig: {}\n", text::one_line(line)).as_bytes());
}
