//! A shared library with NIST's interface for signatures or for encryption.

#![allow(unsafe_code)]

use std::{
    ffi::{c_int, c_ulonglong},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use libloading::Library;

type Keypair = unsafe extern "C" fn(*mut u8, *mut u8) -> c_int;
type SealOrOpen =
    unsafe extern "C" fn(*mut u8, *mut c_ulonglong, *const u8, c_ulonglong, *const u8) -> c_int;

/// Room for any key, so that a library of another set fails a check instead of corrupting memory.
const ROOM: usize = 32 << 20;

pub struct Peer {
    keypair: Keypair,
    seal: SealOrOpen,
    open: SealOrOpen,
    pub public: Vec<u8>,
    pub secret: Vec<u8>,
    output: Vec<u8>,
    _library: Library,
}

impl Peer {
    /// `prefix` is `crypto_sign` or `crypto_encrypt`.
    pub fn load(path: &Path, prefix: &str) -> Result<Self> {
        // SAFETY: the user vouches that the library is sound and has NIST's interface. The function
        // pointers live in the same value as the library.
        unsafe {
            let library = Library::new(path.canonicalize()?).context("cannot load the library")?;
            Ok(Self {
                keypair: *library.get(format!("{prefix}_keypair"))?,
                seal: *library.get(prefix)?,
                open: *library.get(format!("{prefix}_open"))?,
                public: vec![0; ROOM],
                secret: vec![0; ROOM],
                output: vec![0; ROOM],
                _library: library,
            })
        }
    }

    /// Replaces the key pair.
    pub fn generate(&mut self) -> Result<()> {
        // SAFETY: both buffers are longer than the keys.
        let status = unsafe { (self.keypair)(self.public.as_mut_ptr(), self.secret.as_mut_ptr()) };
        ensure!(status == 0, "the peer's key generation failed");
        Ok(())
    }

    /// A short message joined to its signature.
    pub fn sign(&mut self, message: &[u8]) -> Result<Vec<u8>> {
        let len = Self::call(self.seal, &mut self.output, message, &self.secret);
        Ok(self.output[..len.context("the peer's signing failed")?].to_vec())
    }

    /// Checks such a message.
    pub fn open(&mut self, signed: &[u8]) -> Result<()> {
        let len = Self::call(self.open, &mut self.output, signed, &self.public);
        ensure!(len.is_some(), "the peer refused a signature");
        Ok(())
    }

    /// The ciphertext of a short message.
    pub fn encrypt(&mut self, message: &[u8]) -> Result<Vec<u8>> {
        let len = Self::call(self.seal, &mut self.output, message, &self.public);
        Ok(self.output[..len.context("the peer's encryption failed")?].to_vec())
    }

    /// The message in a ciphertext, unless the peer refuses it.
    pub fn decrypt(&mut self, ciphertext: &[u8]) -> Option<&[u8]> {
        let len = Self::call(self.open, &mut self.output, ciphertext, &self.secret)?;
        Some(&self.output[..len])
    }

    fn call(function: SealOrOpen, output: &mut [u8], input: &[u8], key: &[u8]) -> Option<usize> {
        assert!(input.len() < output.len() / 2);
        let mut len = 0;
        // SAFETY: `input` has its stated length, `output` has room for it and an overhead, and
        // `key` is longer than a key.
        let status = unsafe {
            function(
                output.as_mut_ptr(),
                &mut len,
                input.as_ptr(),
                input.len() as c_ulonglong,
                key.as_ptr(),
            )
        };
        (status == 0).then_some(len as usize)
    }
}
