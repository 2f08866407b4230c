//! The WebAssembly module of the page: what JavaScript needs to verify a file.

#![cfg(target_family = "wasm")]

use mqsig::{AnySignature, AnyVerifyingKey, Error, MessageHasher, Status};
use wasm_bindgen::prelude::*;

/// A public key of any named set.
#[wasm_bindgen]
pub struct PublicKey(AnyVerifyingKey);

#[wasm_bindgen]
impl PublicKey {
    /// Reads the contents of a key's file.
    #[wasm_bindgen(constructor)]
    pub fn new(file: &[u8]) -> Result<Self, JsError> {
        match AnyVerifyingKey::from_pem(file) {
            Ok(key) => Ok(Self(key)),
            // The library's messages ask for the set's name, and the page has no field for that.
            Err(error @ (Error::CustomSet | Error::UnknownRound { .. })) => {
                Err(JsError::new(&format!("{error}, which the mqsig program lets you do")))
            }
            Err(error) => Err(error.into()),
        }
    }

    /// The name of the key's set.
    #[wasm_bindgen(getter, js_name = setName)]
    pub fn set_name(&self) -> String {
        self.0.set().name().into()
    }

    /// How the set stands against the known attacks, and why.
    #[wasm_bindgen(getter)]
    pub fn status(&self) -> String {
        format!("{}: {}", self.0.set().status(), self.0.set().attack())
    }

    /// Whether the set is for study only, as all but NIST's candidates are.
    #[wasm_bindgen(getter, js_name = isForStudyOnly)]
    pub fn is_for_study_only(&self) -> bool {
        self.0.set().status() != Status::Candidate
    }

    /// The hash that names the key, as the `mqsig` program prints it.
    #[wasm_bindgen(getter)]
    pub fn fingerprint(&self) -> String {
        self.0.fingerprint().to_string()
    }

    /// The name of the back end that verifies.
    #[wasm_bindgen(getter)]
    pub fn backend(&self) -> String {
        self.0.backend().name().into()
    }
}

/// The check of one signature, on a message that arrives in pieces.
#[wasm_bindgen]
pub struct Verification {
    key: AnyVerifyingKey,
    signature: AnySignature,
    message: MessageHasher,
}

#[wasm_bindgen]
impl Verification {
    /// Reads the contents of a signature's file, which must be of the key's set.
    #[wasm_bindgen(constructor)]
    pub fn new(PublicKey(key): &PublicKey, file: &[u8]) -> Result<Self, JsError> {
        let signature = AnySignature::from_pem_with_set(key.set(), file)?;
        Ok(Self { key: key.clone(), signature, message: key.set().hasher() })
    }

    /// Takes the next piece of the message.
    pub fn update(&mut self, piece: &[u8]) {
        self.message.update(piece);
    }

    /// Whether the signature is valid for the pieces so far.
    #[wasm_bindgen(js_name = isValid)]
    pub fn is_valid(&self) -> bool {
        self.key.verify_stream(&self.message, &self.signature).is_ok()
    }
}
