//! Runs the Rust in the manual as doctests.

#![cfg(doctest)]

#[doc = include_str!("../README.md")]
struct Readme;

#[doc = include_str!("../docs/custom-sets.md")]
struct CustomSets;

#[doc = include_str!("../docs/library.md")]
struct Library;

#[doc = include_str!("../docs/migrating.md")]
struct Migrating;

#[doc = include_str!("../docs/more-schemes.md")]
struct MoreSchemes;
