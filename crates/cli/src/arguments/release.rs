//! The arguments of `release`.

use std::{num::NonZeroUsize, path::PathBuf};

use clap::{Args, Subcommand};

use super::{Format, Trust, Unlock};

#[derive(Subcommand)]
pub enum ReleaseCommand {
    /// Write a signed manifest of a folder's files, with a name and a version
    Sign(ReleaseSign),
    /// Check a manifest's signatures, and then a folder or some files against it
    Verify(ReleaseVerify),
    /// Check a folder against a manifest, and add a signature to it
    Cosign(ReleaseCosign),
}

/// What a signer vouches for, and with which key.
#[derive(Args)]
pub struct Endorsement {
    /// The secret key's file; "-" is standard input
    #[arg(long, value_name = "FILE")]
    pub key: PathBuf,

    #[command(flatten)]
    pub unlock: Unlock,

    /// The name of what is released
    #[arg(long)]
    pub name: String,

    /// Its version
    #[arg(long)]
    pub version: String,

    /// Use no fresh random bytes, so that a release always gets the same signature
    #[arg(long)]
    pub deterministic: bool,

    #[command(flatten)]
    pub format: Format,

    /// The folder that holds the release's files
    pub folder: PathBuf,
}

#[derive(Args)]
pub struct ReleaseSign {
    #[command(flatten)]
    pub endorsement: Endorsement,

    /// Where to write the manifest; "-" is standard output. Do not pipe that into the folder
    #[arg(long, value_name = "MANIFEST")]
    pub out: PathBuf,

    /// Overwrite an existing file even if it is not a manifest that only this key has signed
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub struct ReleaseCosign {
    #[command(flatten)]
    pub endorsement: Endorsement,

    /// The manifest to which the signature is added. Its other signatures are not checked
    #[arg(long)]
    pub manifest: PathBuf,
}

#[derive(Args)]
pub struct ReleaseVerify {
    #[command(flatten)]
    pub trust: Trust,

    /// The manifest; "-" is standard input
    #[arg(long)]
    pub manifest: PathBuf,

    /// The name that the release must have
    #[arg(long)]
    pub name: Option<String>,

    /// The version that it must have. Without this, an older release passes too
    #[arg(long)]
    pub version: Option<String>,

    /// How many distinct keys must have signed
    #[arg(long, value_name = "N", default_value = "1")]
    pub threshold: NonZeroUsize,

    /// Print only what is wrong
    #[arg(long, short, conflicts_with = "json")]
    pub quiet: bool,

    /// Print JSON
    #[arg(long)]
    pub json: bool,

    #[command(flatten)]
    pub format: Format,

    /// The folder that holds the whole release. Or some of its files, which go by their paths from the manifest's folder
    #[arg(value_name = "FOLDER|FILE", required = true)]
    pub paths: Vec<PathBuf>,
}
