//! From the words of the command line to [`Arguments`], or to an error that is safe to show.

use std::{error::Error, ffi::OsString, path::Path};

use anyhow::{Result, anyhow, ensure};
use clap::{
    Command, CommandFactory, Parser, ValueHint,
    error::{ContextKind, ErrorKind},
};

use super::Arguments;
use crate::{input::name, secrets, text};

pub fn parse() -> Result<Arguments> {
    // Windows leaves wildcards to the program.
    let words = Vec::from_iter(wild::args_os());
    check_no_option_is_a_file(&words)?;
    Arguments::try_parse_from(&words).map_err(|error| explain(error, &words))
}

/// A wildcard can match a downloaded file named `--pub=FILE`, and the program cannot tell who typed a word.
fn check_no_option_is_a_file(words: &[OsString]) -> Result<()> {
    for word in words.iter().skip(1) {
        let (is_option, path) = (matches!(word.as_encoded_bytes(), [b'-', _, ..]), Path::new(word));
        ensure!(
            !is_option || path.symlink_metadata().is_err(),
            "{0}: would be read as an option, but is also the name of a file; write that file as ./{0}, or rename it",
            name(path)
        );
        if word == "--" {
            break;
        }
    }
    Ok(())
}

/// Turns clap's error into one line if it is about a bad value, or if it would repeat a secret or fake a line.
/// Otherwise clap prints its help or usage, and exits.
fn explain(error: clap::Error, words: &[OsString]) -> anyhow::Error {
    let part = |kind| error.get(kind).map(ToString::to_string);
    let is_unsafe = |word: &String| secrets::is_in_argument(word) || text::one_line(word) != *word;
    let shown = |word: String| match secrets::is_in_argument(&word) {
        true => secrets::stand_in(&word).into(),
        false => word,
    };
    let unknown = part(ContextKind::InvalidArg).or(part(ContextKind::InvalidSubcommand));
    match (unknown, part(ContextKind::InvalidValue)) {
        (Some(word), _)
            if error.kind() == ErrorKind::UnknownArgument
                && file_flag_before(&word, words)
                    .is_some_and(|flag| flag.ends_with("password-file")) =>
        {
            anyhow!("the flag for a password takes the name of a file, or -")
        }
        (Some(word), _) if is_unsafe(&word) => match file_flag_before(&word, words) {
            Some(flag) => {
                anyhow!("{}: is unexpected; {flag} takes the name of a file, or -", shown(word))
            }
            None => anyhow!("{}: is unexpected", shown(word)),
        },
        (Some(flag), Some(value)) if is_unsafe(&value) => {
            anyhow!("{flag}: {}: is not a valid value", shown(value))
        }
        // A bad value gets one line, like any other bad input.
        (Some(flag), _) if error.kind() == ErrorKind::ValueValidation => {
            anyhow!("{flag}: {}", error.source().unwrap_or(&error))
        }
        _ => error.exit(),
    }
}

/// The flag before the word that begins with `start`, if that flag takes a file.
fn file_flag_before<'a>(start: &str, words: &'a [OsString]) -> Option<&'a str> {
    fn takes_a_file(command: &Command, long: &str) -> bool {
        let mut flags = command.get_arguments().filter(|flag| flag.get_long() == Some(long));
        flags.any(|flag| flag.get_value_hint() == ValueHint::AnyPath)
            || command.get_subcommands().any(|command| takes_a_file(command, long))
    }
    let pair = words.windows(2).find(|pair| pair[1].to_string_lossy().starts_with(start))?;
    let flag = pair[0].to_str()?;
    takes_a_file(&Arguments::command(), flag.strip_prefix("--")?).then_some(flag)
}
