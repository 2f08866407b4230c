//! `release sign` and `release cosign`.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use mqsig::{
    AnySignature, AnySigningKey, AnyVerifyingKey, Backend, Fingerprint, signature::Keypair,
};

use super::{
    comparison::{self, Selection},
    envelope::{Envelope, Signature},
    folder::{self, Entry, Manifest},
    signers,
    statement::{PAYLOAD_TYPES, Statement},
};
use crate::{
    arguments::{Endorsement, ReleaseCosign, ReleaseSign},
    identity::{ContentHash, Identity},
    input::{LIMIT, is_standard, name, peek, read_limited},
    output::{Destination, Output},
    overwrite::{PASSWORD_FILE, Replace, Rules},
    password::Source,
    progress,
};

struct Signer<'a> {
    endorsement: &'a Endorsement,
    key: AnySigningKey,
    public: AnyVerifyingKey,
    source: Source,
}

impl<'a> Signer<'a> {
    fn new(endorsement: &'a Endorsement, backend: Backend) -> Result<Self> {
        let (key, source) =
            endorsement.unlock.read_key::<AnySigningKey>(&endorsement.format, &endorsement.key)?;
        let key = progress::expand(
            if endorsement.deterministic { key.deterministic() } else { key },
            backend,
        )?;
        Ok(Self { endorsement, public: key.verifying_key(), key, source })
    }

    fn sign(&self, mut envelope: Envelope, out: &Output<'_>, path: &Path) -> Result<()> {
        let bytes = self.key.sign_stream(&signers::message(&envelope, self.key.set()))?.to_vec();
        envelope
            .add(Signature { hint: self.public.fingerprint().to_string(), bytes })
            .with_context(|| name(path))?;
        ensure!(envelope.text().len() as u64 <= LIMIT, "the manifest would have more than 64 MiB");
        out.write(envelope.text().as_bytes())?;
        self.endorsement.format.warn_unless_chosen(self.key.set());
        Ok(())
    }

    /// A manifest would publish the hash of a password, and the folder itself is about to be published.
    fn check_no_secret_is_among(&self, entries: &[Entry]) -> Result<()> {
        let secrets = [
            ("secret key", Some(&self.source.path)),
            (PASSWORD_FILE, self.source.password_file.as_ref()),
        ];
        let secrets =
            secrets.map(|(role, path)| (role, path.and_then(|path| Identity::of_input(path))));
        for entry in entries {
            let file = Identity::of(&entry.path).ok();
            if let Some((role, _)) =
                secrets.iter().find(|(_, secret)| secret.is_some() && *secret == file)
            {
                bail!("{}: is the {role}; move it out of the release's folder", name(&entry.path));
            }
        }
        Ok(())
    }
}

pub fn sign(
    ReleaseSign { endorsement, out: path, force }: &ReleaseSign,
    backend: Backend,
) -> Result<()> {
    let mut statement = Statement::new(&endorsement.name, &endorsement.version)?;
    let mut entries = folder::list_folder(&endorsement.folder)?;
    let signer = Signer::new(endorsement, backend)?;
    let rules = Rules::new(*force, Replace::ManifestBy(signer.public.fingerprint()))
        .sparing_secret_key(&signer.source);
    let out = Output::resolve(path, &rules)?;

    let manifest = Manifest::new(path, Identity::of_standard_output);
    // A shell makes the file of a redirection before this starts. Any other empty file may be part of the release.
    let may_be_empty = *force || is_standard(path);
    for entry in entries.extract_if(.., |entry| manifest.is(entry)) {
        let is_manifest = peek(&entry.path).is_some_and(|file| {
            (may_be_empty && file.is_empty()) || signers::open(path, &file).is_ok()
        });
        ensure!(
            is_manifest,
            "{}: the output would overwrite a file of the release",
            name(&entry.path)
        );
    }
    for entry in &entries {
        if let Some(flaw) = entry.flaw() {
            bail!("{}: {flaw}, which a release cannot hold", name(&entry.path));
        }
    }
    ensure!(!entries.is_empty(), "{}: holds no file", name(&endorsement.folder));
    signer.check_no_secret_is_among(&entries)?;

    for (entry, digest) in entries.iter().zip(folder::hash(&Vec::from_iter(&entries))?) {
        statement.add(folder::subject(&entry.relative).expect("it has no flaw"), digest?)?;
    }
    signer.sign(Envelope::new(PAYLOAD_TYPES[0], statement.to_payload()?), &out, path)
}

pub fn cosign(
    ReleaseCosign { endorsement, manifest }: &ReleaseCosign,
    backend: Backend,
) -> Result<()> {
    let is_file =
        !is_standard(manifest) && manifest.metadata().with_context(|| name(manifest))?.is_file();
    ensure!(is_file, "{}: is not a regular file, and cosign replaces the manifest", name(manifest));
    let file = read_limited(manifest)?;
    let envelope = signers::open(manifest, &file)?;
    let (statement, unknown) = Statement::parse(&envelope.payload_type, &envelope.payload)
        .with_context(|| name(manifest))?;
    if let Some(field) = unknown {
        bail!(
            "{}: its statement has the unknown field {field:?}, which cosign cannot check",
            name(manifest)
        );
    }
    let signer = Signer::new(endorsement, backend)?;
    let rules = Rules::new(false, Replace::Unchanged(ContentHash::of(&file)))
        .sparing_secret_key(&signer.source);
    let out = Output::File(Destination::resolve(manifest, &rules)?);

    let mut problems = comparison::of_labels(
        &statement,
        manifest,
        Some(&endorsement.name),
        Some(&endorsement.version),
    );
    let selection = Selection::of_folder(&endorsement.folder, manifest)?;
    signer.check_no_secret_is_among(&selection.entries)?;
    problems.extend(selection.compare(&statement)?.1);
    comparison::report(&problems)?;

    let (message, hint) =
        (signers::message(&envelope, signer.key.set()), signer.public.fingerprint().to_string());
    let is_own = |signature: &Signature| {
        let signature = AnySignature::from_bytes(signer.key.set(), &signature.bytes);
        signature.is_ok_and(|signature| signer.public.verify_stream(&message, &signature).is_ok())
    };
    if envelope.signatures.iter().any(is_own) {
        crate::note(&format!("{}: this key has already signed it", name(manifest)));
        return Ok(());
    }
    // Other tools refuse an envelope in which two signatures name one key.
    ensure!(
        envelope.signatures.iter().all(|signature| signature.hint != hint),
        "{}: changed after it was signed: the signature that names this key is not valid",
        name(manifest)
    );
    signer.sign(envelope, &out, manifest)
}

/// Whether nothing would be lost with `file` but a manifest that this key alone has signed.
pub fn holds_only_a_manifest_by(key: Fingerprint, file: &Path) -> bool {
    let is_own = |envelope: Envelope| {
        envelope.is_plain
            && Statement::parse(&envelope.payload_type, &envelope.payload).is_ok()
            && !envelope.signatures.is_empty()
            && envelope.signatures.iter().all(|signature| signature.hint == key.to_string())
    };
    peek(file)
        .is_some_and(|bytes| bytes.is_empty() || signers::open(file, &bytes).is_ok_and(is_own))
}
