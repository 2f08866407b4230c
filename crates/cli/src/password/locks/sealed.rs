//! A file under a password, in the passphrase format of age (<https://age-encryption.org/v1>).
//!
//! This uses nothing else of the program, so that a fuzz target can include it.

use std::io::Read;

use age::{DecryptError, Decryptor, scrypt, secrecy::SecretString};
use anyhow::{Context, Result, anyhow, ensure};
use base64::{Engine, prelude::BASE64_STANDARD};
use zeroize::Zeroizing;

/// log₂ of scrypt's cost for a new file. This is age's own default, and takes 256 MiB.
const WORK: u8 = 18;

/// The highest log₂ of scrypt's cost that a file may demand. It takes 1 GiB, and a few seconds.
pub const MAX_WORK: u8 = 20;

/// The most bytes of a file's header. One for a password has 150, and age's parser takes quadratic time.
const MAX_HEADER: usize = 1024;

const BINARY_START: &[u8] = b"age-encryption.org/";
const BEGIN: &[u8] = b"-----BEGIN AGE ENCRYPTED FILE-----";
const END: &[u8] = b"-----END AGE ENCRYPTED FILE-----";

/// An encrypted file, and any text that someone has put around it.
pub struct Sealed<'a> {
    pub before: &'a [u8],
    ciphertext: Vec<u8>,
    pub after: &'a [u8],
}

impl<'a> Sealed<'a> {
    /// Finds the encrypted part of `file`. `None` if it is not encrypted.
    ///
    /// This decodes the text form itself, because age's reader refuses a byte-order mark, indentation, and
    /// text around the block.
    pub fn find(file: &'a [u8]) -> Result<Option<Self>> {
        if file.starts_with(BINARY_START) {
            return Self { before: b"", ciphertext: file.into(), after: b"" }.checked();
        }
        let split = |text: &'a [u8], mark: &[u8]| {
            // A search for the whole mark would branch on the letters of a key that has no password.
            let found =
                memchr::memmem::find_iter(text, "-----").find(|&at| text[at..].starts_with(mark));
            found.map(|at| (&text[..at], &text[at + mark.len()..]))
        };
        let Some((before, rest)) = split(file, BEGIN) else { return Ok(None) };
        let (body, after) =
            split(rest, END).context("bad PEM: it is cut off before its END line")?;
        let is_alone = [before, after].iter().all(|text| split(text, b"-----BEGIN ").is_none());
        ensure!(is_alone, "bad PEM: it holds more than one block");
        let digits =
            Vec::from_iter(body.iter().copied().filter(|byte| !byte.is_ascii_whitespace()));
        let ciphertext = BASE64_STANDARD.decode(digits).context("the encrypted key is damaged")?;
        Self { before, ciphertext, after }.checked()
    }

    /// Decrypts it with the first of `passwords` that fits, unless each takes more than 2^`max_work` steps.
    pub fn open(&self, passwords: &[SecretString], max_work: u8) -> Result<Zeroizing<Vec<u8>>> {
        // Age tells the cost only by refusing it.
        if let Err(DecryptError::ExcessiveWork { required, .. }) = self.decrypt(&"".into(), 0) {
            ensure!(
                required <= max_work,
                "its password asks for 2^{required} steps of scrypt, and the limit is 2^{max_work}"
            );
            check_memory(required)?;
        }
        let mut attempts = passwords.iter().map(|password| self.decrypt(password, max_work));
        let attempt =
            attempts.find(|attempt| !matches!(attempt, Err(DecryptError::DecryptionFailed)));
        attempt.context("wrong password")?.map_err(damaged)
    }

    fn decrypt(
        &self,
        password: &SecretString,
        max_work: u8,
    ) -> Result<Zeroizing<Vec<u8>>, DecryptError> {
        let mut identity = scrypt::Identity::new(password.clone());
        identity.set_max_work_factor(max_work);
        let decryptor = Decryptor::new_buffered(&self.ciphertext[..])?;
        // With room for all of it, the vector leaves no copy behind by growing.
        let mut contents = Zeroizing::new(Vec::with_capacity(self.ciphertext.len()));
        decryptor.decrypt([&identity as _].into_iter())?.read_to_end(&mut contents)?;
        Ok(contents)
    }

    /// Refuses a header that is too long, before age sees all of it. Also refuses a file that is encrypted to
    /// an age key, so that nobody is asked for a password that cannot help.
    fn checked(self) -> Result<Option<Self>> {
        const NONCE: usize = 16;
        let start = self.ciphertext.get(..MAX_HEADER + NONCE);
        let has_no_end = |start: &[u8]| memchr::memmem::find(start, b"\n--- ").is_none();
        ensure!(!start.is_some_and(has_no_end), "its age header has more than {MAX_HEADER} bytes");
        let header = Decryptor::new_buffered(start.unwrap_or(&self.ciphertext)).map_err(damaged)?;
        ensure!(
            header.is_scrypt(),
            "it is encrypted to an age key, not under a password; decrypt it with age"
        );
        Ok(Some(self))
    }
}

/// Asks for scrypt's memory in a way that can fail. Scrypt's own request would abort the program.
fn check_memory(work: u8) -> Result<()> {
    // A kibibyte for each step, and a mebibyte for all else.
    let (mut probe, mebibytes) = (Vec::<u8>::new(), (1usize << work >> 10) + 1);
    let is_there = probe.try_reserve_exact(mebibytes << 20).is_ok();
    std::hint::black_box(probe);
    ensure!(is_there, "not enough memory: scrypt needs {mebibytes} MiB for this password");
    Ok(())
}

/// The text form of `contents` under `password`.
pub fn seal(contents: &[u8], password: &SecretString) -> Result<String> {
    check_memory(WORK)?;
    let mut recipient = scrypt::Recipient::new(password.clone());
    recipient.set_work_factor(WORK);
    Ok(age::encrypt_and_armor(&recipient, contents)?)
}

/// The error for a damaged file. It keeps only the first line of age's message, because the rest is advice
/// about age's own program.
fn damaged(cause: impl ToString) -> anyhow::Error {
    anyhow!(
        "the encrypted key is damaged: {}",
        cause.to_string().lines().next().unwrap_or_default()
    )
}
