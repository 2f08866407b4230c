//! The JSON envelope of DSSE, the Dead Simple Signing Envelope, version 1.

use anyhow::{Context, Result, ensure};
use base64::{
    Engine,
    engine::general_purpose::{STANDARD, STANDARD_PAD_INDIFFERENT, URL_SAFE_PAD_INDIFFERENT},
};
use serde::{Deserialize, Serialize, de::IgnoredAny};
use serde_json::value::RawValue;

use super::json::{self, Object};

/// Every message that an envelope's signature signs starts with this.
pub const PREFIX: &str = "DSSEv1 ";

/// The most signatures. Each may have to be tried with every key.
const MAX_SIGNATURES: usize = 64;

#[derive(Deserialize)]
struct Stored<'a> {
    payload: String,
    #[serde(rename = "payloadType")]
    payload_type: String,
    #[serde(borrow)]
    signatures: &'a RawValue,
}

#[derive(Deserialize, Serialize)]
struct StoredSignature {
    keyid: Option<String>,
    sig: String,
}

pub struct Signature {
    /// The signer's own word for which key it used. Nothing signs it.
    pub hint: String,
    pub bytes: Vec<u8>,
}

pub struct Envelope {
    /// The file. A new signature is put into this text, so that all else stays as it is.
    text: String,
    /// Where the last signature ends in it, or where the list starts if it is empty.
    end_of_signatures: usize,
    /// Whether the file holds nothing but the fields above.
    pub is_plain: bool,
    pub payload_type: String,
    pub payload: Vec<u8>,
    pub signatures: Vec<Signature>,
}

impl Envelope {
    /// An envelope with no signature yet.
    pub fn new(payload_type: &str, payload: Vec<u8>) -> Self {
        let (encoded, quoted) = (STANDARD.encode(&payload), serde_json::Value::from(payload_type));
        let start = format!(
            "{{\n  \"payloadType\": {quoted},\n  \"payload\": \"{encoded}\",\n  \"signatures\": ["
        );
        Self {
            end_of_signatures: start.len(),
            text: start + "\n  ]\n}\n",
            is_plain: true,
            payload_type: payload_type.into(),
            payload,
            signatures: Vec::new(),
        }
    }

    /// Reads a file. Its JSON starts on the first line that starts with a brace.
    pub fn parse(file: &[u8]) -> Result<Self> {
        let text = str::from_utf8(file).ok().context("it is not UTF-8")?;
        let is_space = |c: char| c.is_whitespace() || c == '\u{feff}';
        let mut lines =
            text.split_inclusive(['\r', '\n']).map(|line| line.trim_start_matches(is_space));
        let offset = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
        let start =
            offset(lines.find(|line| line.starts_with('{')).context("it holds no JSON object")?);

        let (Object::<Stored<'_>>(stored), unknown) = json::parse(&file[start..])?;
        let list = stored.signatures.get();
        let (count, _) =
            json::parse::<Vec<IgnoredAny>>(list.as_bytes()).context("its signatures")?;
        ensure!(count.len() <= MAX_SIGNATURES, "it has more than {MAX_SIGNATURES} signatures");
        let (signatures, _) = json::parse::<Vec<Object<StoredSignature>>>(list.as_bytes())
            .context("its signatures")?;
        let decoded = |Object(StoredSignature { keyid, sig })| {
            Ok(Signature {
                hint: keyid.unwrap_or_default(),
                bytes: decode(&sig).context("a signature is not Base64")?,
            })
        };
        Ok(Self {
            end_of_signatures: offset(list) + list[..list.len() - 1].trim_end().len(),
            is_plain: unknown.is_none() && text[..start].chars().all(is_space),
            payload: decode(&stored.payload).context("its payload is not Base64")?,
            payload_type: stored.payload_type,
            signatures: signatures.into_iter().map(decoded).collect::<Result<_>>()?,
            text: text.into(),
        })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// What a signature signs is this, and then the payload. DSSE calls that the pre-authentication encoding.
    pub fn header(&self) -> String {
        format!("{PREFIX}{} {} {} ", self.payload_type.len(), self.payload_type, self.payload.len())
    }

    pub fn add(&mut self, signature: Signature) -> Result<()> {
        ensure!(
            self.signatures.len() < MAX_SIGNATURES,
            "it already has the most signatures, {MAX_SIGNATURES}"
        );
        let stored = StoredSignature {
            keyid: Some(signature.hint.clone()),
            sig: STANDARD.encode(&signature.bytes),
        };
        let comma = if self.signatures.is_empty() { "" } else { "," };
        let entry = format!("{comma}\n    {}", serde_json::to_string(&stored)?);
        self.text.insert_str(self.end_of_signatures, &entry);
        self.end_of_signatures += entry.len();
        self.signatures.push(signature);
        Ok(())
    }
}

/// DSSE requires a reader to take both alphabets.
fn decode(text: &str) -> Option<Vec<u8>> {
    STANDARD_PAD_INDIFFERENT.decode(text).or_else(|_| URL_SAFE_PAD_INDIFFERENT.decode(text)).ok()
}
