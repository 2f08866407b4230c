//! Getting a password from a file or from the terminal.
//!
//! A new password is refused unless its owner could give it again in every way. An existing one is never
//! refused, because it may be older than those rules.

use std::path::Path;

use age::secrecy::SecretString;
use anyhow::{Context, Result, bail, ensure};
use mqsig::pem::from_utf_16;
use unicode_normalization::UnicodeNormalization;
use zeroize::Zeroizing;

use super::terminal;
use crate::{
    input::{is_standard, name, read_limited},
    pem_file::is_pem,
};

type Secret = Zeroizing<Vec<u8>>;

/// How files start whose first line is the same for everybody, and what each is.
const HEADERS: [(&str, &str); 7] = [
    ("{\\rtf", "an RTF document"),
    ("%pdf-", "a PDF document"),
    ("<!doctype ", "an HTML document"),
    ("<html", "an HTML document"),
    ("<?xml ", "an XML document"),
    ("pk\x03\x04", "a ZIP file, as word processors write"),
    ("age-encryption.org/", "an encrypted file"),
];

/// The forms that the password of the key at `key` may have been sealed in, the likeliest first.
pub fn existing(file: Option<&Path>, key: &Path) -> Result<Vec<SecretString>> {
    let mut given = Vec::new();
    if let Some(file) = file {
        let text = read_text(file)?;
        // A line of spaces may be an old password, or only a blank line above one.
        let blank = lines(&text).find(|line| !line.is_empty());
        for line in [first_line(&text), blank].into_iter().flatten() {
            given.extend(as_text(line).or_else(|| as_format_2_read_it(line)));
        }
        ensure!(!given.is_empty(), "{}: is empty, and must hold the password", name(file));
    } else {
        let question = format!("Password for {}: ", name(key));
        let line = prompt(&question, "it is under a password", "--password-file")?;
        given.extend(as_text(&line).into_iter().chain(as_format_2_read_it(&line)));
    }
    // One keyboard types é as one character, and another as an e with an accent after it.
    let other_forms = given.iter().flat_map(|text| [wiped(text.nfc()), wiped(text.nfd())]);
    let mut forms: Vec<Zeroizing<String>> = Vec::new();
    for form in given.iter().cloned().chain(other_forms) {
        if !forms.contains(&form) {
            forms.push(form);
        }
    }
    Ok(forms.iter().map(|form| form.as_str().into()).collect())
}

/// A password to protect a key with. `flag` is the one that gives `file`.
pub fn new(file: Option<&Path>, flag: &str) -> Result<SecretString> {
    if let Some(file) = file {
        return new_in_file(&read_text(file)?).with_context(|| name(file));
    }
    let ask = |text| prompt(text, "a new password is needed", flag);
    let line = ask("New password: ")?;
    let password = checked(&line)?;
    ensure!(ask("The same again: ")? == line, "the two passwords differ");
    Ok(password)
}

fn new_in_file(text: &[u8]) -> Result<SecretString> {
    // Its first line would be the same in everybody's file.
    ensure!(!is_pem(text), "is a key or a signature, and not a password");
    let line = first_line(text).context("is empty, and must hold the password")?;
    let starts_with = |header: &str| {
        let start = line.trim_ascii_start().get(..header.len());
        start.is_some_and(|start| start.eq_ignore_ascii_case(header.as_bytes()))
    };
    if let Some((_, kind)) = HEADERS.iter().find(|(header, _)| starts_with(header)) {
        bail!("is {kind}, whose first line is no secret; save the password as plain text");
    }
    checked(line)
}

fn checked(line: &[u8]) -> Result<SecretString> {
    ensure!(!line.is_empty(), "a password cannot be empty");
    ensure!(
        !line.contains(&0),
        "the password has a NUL byte, as UTF-16 without a byte-order mark does; save it as UTF-8"
    );
    let text = str::from_utf8(line).ok().context("the password is not UTF-8")?;
    ensure!(
        !text.contains(char::REPLACEMENT_CHARACTER),
        "the password has U+FFFD, which stands for lost text that was not UTF-8"
    );
    ensure!(!text.contains('\t'), "the password has a tab, which some prompts drop");
    ensure!(
        !text.contains(char::is_control),
        "the password has a control character, as from an arrow key, which some prompts drop"
    );
    Ok(text.into())
}

fn prompt(text: &str, need: &str, flag: &str) -> Result<Secret> {
    terminal::read_line(text)
        .with_context(|| format!("{need}, and no terminal gave one; use {flag} FILE"))
}

/// What the prompt of format version 2 made of these keystrokes, and sealed keys under. It dropped control
/// characters, and put U+FFFD for what is not UTF-8.
fn as_format_2_read_it(line: &[u8]) -> Option<Zeroizing<String>> {
    const CTRL_C: u8 = 3;
    // A broken character swallowed up to three of the following bytes, and its typist pressed Enter again.
    let typed = Zeroizing::new([line, b"\n\n\n\n"].concat());
    let mut keys = Some(&typed[..]).filter(|keys| !keys.contains(&CTRL_C))?;
    let config = rpassword::ConfigBuilder::new().input_reader(&mut keys).output_discard();
    rpassword::read_password_with_config(config.build()).ok().map(Zeroizing::new)
}

/// A password file as UTF-8, unless it is in no encoding that it names.
fn read_text(file: &Path) -> Result<Secret> {
    if !is_standard(file) {
        let hidden = "the password file, whose name is not shown in case it is the password itself";
        file.symlink_metadata().context(hidden)?;
    }
    let bytes = read_limited(file)?;
    Ok(from_utf_16(&bytes).unwrap_or(bytes))
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    text.split(|byte| matches!(byte, b'\r' | b'\n'))
}

fn first_line(text: &[u8]) -> Option<&[u8]> {
    lines(text).find(|line| !line.trim_ascii().is_empty())
}

fn as_text(line: &[u8]) -> Option<Zeroizing<String>> {
    str::from_utf8(line).ok().map(|text| Zeroizing::new(text.into()))
}

/// Collects a text without leaving a copy behind by growing.
fn wiped(characters: impl Iterator<Item = char> + Clone) -> Zeroizing<String> {
    let mut text =
        Zeroizing::new(String::with_capacity(characters.clone().map(char::len_utf8).sum()));
    text.extend(characters);
    text
}
