//! The ways to spell a set's name.

use alloc::{format, string::String};

/// Stands before the name of a custom set that has taken a named set's name. No name in a file can have it.
const CUSTOM_PREFIX: &str = "custom-";

/// SUPERCOP's names for sets whose numbers we share, though not their encodings.
const SAME_NUMBERS: [(&str, &str); 5] = [
    ("rainbow5640", "rainbowq31n56"),
    ("rainbow6440", "rainbowq31n64"),
    ("tts6440", "ttsq31n64"),
    ("3hfe", "multihfe3"),
    ("4hfe", "multihfe4"),
];

/// A name in the form that is compared: in lower case, and without `-` and `_`. The alias `himq3p` becomes
/// `himq3f`.
pub fn plain(name: &str) -> String {
    let plain = name.to_ascii_lowercase().replace(['-', '_'], "");
    if plain == "himq3p" { "himq3f".into() } else { plain }
}

/// Whether a set's `name` equals `plain` once its hyphens are removed.
pub fn matches(name: &str, plain: &str) -> bool {
    name.bytes().filter(|&byte| byte != b'-').eq(plain.bytes())
}

/// Like [`plain`], but also turns PQClean's and SUPERCOP's names into ours. BouncyCastle's names for GeMSS
/// are already the same as ours.
pub fn translated(name: &str) -> String {
    let name = plain(name);
    if name.starts_with("uov") {
        // "skc" means a seed as the secret key, which every set has here. UOV-Is is the same in both rounds.
        let name = name.replacen("pkcskc", "pkc", 1);
        return name
            .strip_suffix("r2")
            .filter(|_| name.starts_with("uovis"))
            .unwrap_or(&name)
            .into();
    }
    for level in ["128", "192", "256"] {
        for colour in ["", "blue", "red"] {
            let ours = format!("{colour}gemss{level}");
            if name == format!("gemss{colour}{level}") || name == format!("{ours}v2") {
                return ours;
            }
        }
    }
    SAME_NUMBERS.iter().find(|known| known.0 == name).map_or(name, |known| known.1.into())
}

/// An untrusted name, made fit for an error message: quoted, escaped, and cut short if it is long.
pub fn quoted(name: &str) -> String {
    match name.char_indices().nth(80) {
        Some((cut, _)) => format!("{:?}…", &name[..cut]),
        None => format!("{name:?}"),
    }
}

/// The name under which a custom set is shown, or `None` if `given` cannot name one. A name that is shown
/// may be given again.
pub fn shown(given: &str, is_taken: impl FnOnce(&str) -> bool) -> Option<String> {
    let name = stored(given);
    match is_valid(name).then(|| is_taken(name))? {
        true => Some(format!("{CUSTOM_PREFIX}{name}")),
        false => (name == given).then(|| name.into()),
    }
}

/// The name that files hold and that keys are derived from.
pub fn stored(shown: &str) -> &str {
    shown.strip_prefix(CUSTOM_PREFIX).unwrap_or(shown)
}

/// Whether this is a name with hyphens, which only the published sets have.
pub const fn is_published(name: &str) -> bool {
    let has_prefix = matches!(
        name.as_bytes(),
        [b'u', b'o', b'v', b'-', ..] | [b'm', b'a', b'y', b'o', _, b'-', b'r', b'2']
    );
    has_prefix && is_spelled(name, true)
}

/// Whether a custom set may have this name in its files.
pub const fn is_valid(name: &str) -> bool {
    is_spelled(name, false)
}

/// A name goes into PEM labels and into the comments of exported scripts, so it has only harmless characters.
const fn is_spelled(name: &str, may_have_hyphens: bool) -> bool {
    let mut rest = name.as_bytes();
    while let [first @ (b'a'..=b'z' | b'0'..=b'9' | b'-'), tail @ ..] = rest {
        if *first == b'-' && !may_have_hyphens {
            return false;
        }
        rest = tail;
    }
    rest.is_empty() && !name.is_empty() && name.len() <= 40
}

#[test]
fn a_published_prefix_lets_no_other_character_in() {
    assert!(is_published("uov-ip-pkc-r2") && !is_valid("uov-ip"));
    assert!(!is_published("uov-\nquit") && !is_published("mayo\n-r2"));
}
