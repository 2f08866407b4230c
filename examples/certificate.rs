//! Makes a self-signed X.509 certificate with the crate `x509-cert`, and verifies it. This needs the feature `pkcs8`.
//!
//! `cargo run --release --example certificate`

use std::time::Duration;

use anyhow::{Context, Result};
use mqsig::{
    Generate, Mayo1, Signature, SigningKey, VerifyingKey,
    signature::{Keypair, Verifier},
};
use x509_cert::{
    Certificate,
    builder::{Builder, CertificateBuilder, profile::cabf::Root},
    der::{DecodePem, Encode, EncodePem, pem::LineEnding, referenced::OwnedToRef},
    spki::SubjectPublicKeyInfo,
    time::Validity,
};

fn issue(key: &SigningKey<Mayo1>) -> Result<Certificate> {
    let profile = Root::new(false, "CN=Example root,O=Example,C=US".parse()?)?;
    let validity = Validity::from_now(Duration::from_secs(24 * 60 * 60))?;
    let subject_key = SubjectPublicKeyInfo::from_key(&key.verifying_key())?;
    let builder = CertificateBuilder::new(profile, 1u32.into(), validity, subject_key)?;
    Ok(builder.build::<_, Signature<Mayo1>>(key)?)
}

/// Checks only the signature. A real verifier also checks the dates, the names and the extensions.
fn verify(certificate: &Certificate, issuer: &VerifyingKey<Mayo1>) -> Result<()> {
    let bytes = certificate.signature().as_bytes().context("the signature is not whole bytes")?;
    Ok(issuer.verify(&certificate.tbs_certificate().to_der()?, &Signature::try_from(bytes)?)?)
}

fn main() -> Result<()> {
    let text = issue(&SigningKey::generate())?.to_pem(LineEnding::LF)?;
    print!("{text}");

    let certificate = Certificate::from_pem(&text)?;
    let subject_key = certificate.tbs_certificate().subject_public_key_info().owned_to_ref();
    verify(&certificate, &VerifyingKey::try_from(subject_key)?)?;
    let stranger = SigningKey::generate().verifying_key();
    anyhow::ensure!(verify(&certificate, &stranger).is_err(), "another key verified it");
    Ok(())
}

#[test]
fn only_the_issuer_s_key_verifies_the_certificate() {
    main().unwrap();
}
