//! Reading untrusted JSON.

use std::{collections::HashSet, fmt, marker::PhantomData};

use anyhow::{Result, anyhow, ensure};
use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, Visitor, value::MapAccessDeserializer},
};

/// The most fields of one document that a reader does not know, and keeps track of.
const MAX_UNKNOWN: usize = 1000;

/// A `T` that was a JSON object. Serde would also read a struct from a list, which no other reader of these formats does.
#[derive(serde::Serialize)]
#[serde(transparent)]
pub struct Object<T>(pub T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Object<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Fields<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for Fields<T> {
            type Value = T;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an object")
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
                T::deserialize(MapAccessDeserializer::new(map))
            }
        }

        deserializer.deserialize_map(Fields(PhantomData)).map(Self)
    }
}

/// Reads a whole document, and also returns the first field that `T` does not know.
///
/// A repeated key is refused, because two readers could take different values for it.
pub fn parse<'a, T: Deserialize<'a>>(text: &'a [u8]) -> Result<(T, Option<String>)> {
    let (mut reader, mut unknown) = (serde_json::Deserializer::from_slice(text), Vec::new());
    let note = |path: serde_ignored::Path<'_>| {
        if unknown.len() < MAX_UNKNOWN {
            unknown.push(path.to_string());
        }
    };
    let value = serde_ignored::deserialize(&mut reader, note)
        .and_then(|value| reader.end().map(|()| value));
    let value = value.map_err(|error| anyhow!(brief(&error.to_string())))?;
    let mut seen = HashSet::new();
    for path in &unknown {
        ensure!(seen.insert(path), "duplicate field `{}`", brief(path));
    }
    Ok((value, unknown.first().map(|path| brief(path))))
}

/// As much of an untrusted text as a message needs.
pub fn brief(text: &str) -> String {
    match text.char_indices().nth(200) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.into(),
    }
}
