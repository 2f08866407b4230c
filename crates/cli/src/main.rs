//! The `mqsig` program.

#![forbid(unsafe_code)]

mod arguments;
mod encoding;
mod input;
mod keys;
mod output;
mod progress;
mod report;
mod signatures;
mod speed;

use std::{error::Error, io::Write, process::ExitCode};

use anyhow::{Result, anyhow};
use arguments::{Arguments, Command};
use clap::{Parser, error::ErrorKind};

fn main() -> ExitCode {
    let arguments = Arguments::try_parse().map_err(|error| match error.kind() {
        // A bad set or back end gets one line, like any other bad input.
        ErrorKind::ValueValidation => anyhow!("{}", error.source().unwrap_or(&error)),
        _ => error.exit(),
    });
    match arguments.and_then(run) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            note(&format!("{error:#}"));
            ExitCode::from(if error.is::<signatures::Invalid>() { 1 } else { 2 })
        }
    }
}

fn run(Arguments { backend, command }: Arguments) -> Result<()> {
    let backend = backend.unwrap_or_default();
    match command {
        Command::List(arguments) => report::list(&arguments),
        Command::Keygen(arguments) => keys::keygen(&arguments, backend),
        Command::Pubkey(arguments) => keys::pubkey(&arguments, backend),
        Command::Sign(arguments) => signatures::sign(&arguments, backend),
        Command::Verify(arguments) => signatures::verify(&arguments, backend),
        Command::Inspect(arguments) => report::inspect(&arguments, backend),
        Command::Speed(arguments) => speed::speed(&arguments, backend),
    }
}

/// Writes one line to standard error. If that fails there is nowhere left to say so.
fn note(line: &str) {
    let _ = writeln!(std::io::stderr(), "mqsig: {line}");
}
