//! Sets under the names that other implementations give them.

use serde_json::Value;

use crate::folder::Folder;

/// The set that a name selects, and what the program says about that.
fn select(name: &str) -> (String, String) {
    let output = Folder::new().piped(&format!("estimate --json --scheme {name}"), b"");
    let report: Value = serde_json::from_slice(&output.stdout).expect(name);
    (report["scheme"].as_str().unwrap().into(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn gemss_has_the_names_of_pqclean_supercop_and_bouncycastle() {
    for (theirs, ours) in [
        ("gemss-128", "gemss128"),
        ("gemss-red-128", "redgemss128"),
        ("gemss-blue-256", "bluegemss256"),
        ("gemss192v2", "gemss192"),
        ("redgemss256v2", "redgemss256"),
        ("MagentaGeMSS192", "magentagemss192"),
    ] {
        assert_eq!(select(theirs), (ours.into(), String::new()));
    }
}

#[test]
fn a_name_whose_encodings_differ_gets_a_note() {
    for (theirs, ours) in
        [("rainbow6440", "rainbowq31n64"), ("tts6440", "ttsq31n64"), ("3hfe", "multihfe3")]
    {
        let (set, note) = select(theirs);
        assert!(set == ours && note.contains("not its encodings"), "{set}: {note}");
    }
}
