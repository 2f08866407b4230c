//! The repository's Markdown: its snippets run as written, and its links lead somewhere.
//! `CONTRIBUTING.md` says how a page marks its snippets.

#![cfg(unix)]

mod links;
mod pages;
mod snippets;

const PROGRAM: &str = env!("CARGO_BIN_EXE_mqsig");
