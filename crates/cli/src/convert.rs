//! `convert`.

use std::path::Path;

use anyhow::{Context, Result, bail};
use mqsig::{
    AnySigningKey, AnyVerifyingKey, Kind,
    pkcs8::{LineEnding, PrivateKeyInfoRef, SubjectPublicKeyInfoRef, der::pem::PemLabel},
};

use crate::{
    arguments::{Convert, Encoding, Format},
    encoding::Contents,
    input::name,
    output::{Access, Output},
    overwrite::{Replace, Rules},
    pem_file::is_pem,
};

pub fn convert(arguments: &Convert) -> Result<()> {
    let Convert { file: path, scheme, .. } = arguments;
    let file = arguments.unlock.read_to_write_out(path, arguments.no_password)?;
    let format = Format { raw: scheme.is_some() && !is_pem(&file.contents), scheme: *scheme };
    let (kind, contents) =
        encode(&format, path, &file.contents, arguments.to).with_context(|| name(path))?;

    let rules = Rules::new(arguments.force, Replace::Nothing).sparing_input(&file.source, "input");
    let access = if kind == Kind::SecretKey { Access::Owner } else { Access::Anyone };
    Output::resolve(&arguments.out, &rules)?
        .write_with(access, |writer| writer.write_all(&contents))
}

fn encode(format: &Format, path: &Path, bytes: &[u8], to: Encoding) -> Result<(Kind, Contents)> {
    if format.scheme.is_none() && !is_pem(bytes) {
        bail!("not a PEM file; for a bare encoding use --scheme SET");
    }
    let kind = format.kind(path, bytes)?;
    let contents = match (to, kind) {
        (Encoding::Raw | Encoding::Pem, _) => {
            format.decode_any(kind, bytes)?.encode(to == Encoding::Raw)
        }
        (Encoding::Pkcs8, Kind::SecretKey) => {
            let document = format.decode::<AnySigningKey>(bytes)?.to_pkcs8()?;
            Contents::new(document.to_pem(PrivateKeyInfoRef::PEM_LABEL, LineEnding::LF)?)
        }
        (Encoding::Pkcs8, Kind::PublicKey) => {
            let document =
                format.with_set_of(bytes)?.decode::<AnyVerifyingKey>(bytes)?.to_spki()?;
            Contents::new(document.to_pem(SubjectPublicKeyInfoRef::PEM_LABEL, LineEnding::LF)?)
        }
        (Encoding::Pkcs8, _) => bail!("is a {kind}, and only keys have a PKCS#8 form"),
    };
    Ok((kind, contents))
}
