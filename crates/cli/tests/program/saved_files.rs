//! A file as people really save it reads like a clean one.

use crate::folder::Folder;

/// The ways to save a text that add nothing to read.
fn savings(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf_16 = |bytes: fn(u16) -> [u8; 2]| Vec::from_iter(windows.encode_utf16().flat_map(bytes));
    let blank_lines = format!("\n \r\n{text}\n\n");
    let utf_8 = [&windows, &windows[3..], &blank_lines, text.trim_end()]
        .map(|text| text.as_bytes().to_vec());
    [utf_16(u16::to_le_bytes), utf_16(u16::to_be_bytes)].into_iter().chain(utf_8).collect()
}

#[test]
fn keys_signatures_and_passwords() {
    let folder = Folder::new();
    folder.write("m", "message");
    folder.write("password", "pässword\n");
    folder.ok("keygen --out a");
    folder.ok("sign --key a.key m");
    folder.ok("convert --to pkcs8 --out standard.key a.key");
    folder.ok("convert --to pkcs8 --out standard.pub a.pub");
    folder.write("locked.key", folder.read("a.key"));
    folder.encrypt("locked.key", "pässword", 2);

    for (file, line) in [
        ("a.key", "sign --deterministic --out - m --key"),
        ("standard.key", "sign --deterministic --out - m --key"),
        ("locked.key", "pubkey --out - --password-file password --key"),
        ("password", "pubkey --out - --key locked.key --password-file"),
        ("a.pub", "verify m --pub"),
        ("standard.pub", "verify m --pub"),
        ("standard.pub", "inspect"),
        ("m.sig", "verify --pub a.pub m --sig"),
        ("m.sig", "convert --to pem"),
    ] {
        let (text, expected) = (folder.text(file), folder.ok(&format!("{line} {file}")));
        let with_notes = (file != "password").then(|| savings(&format!("Jörg's file\n{text}")));
        for saved in savings(&text).into_iter().chain(with_notes.into_iter().flatten()) {
            folder.write("saved", &saved);
            assert_eq!(folder.ok(&format!("{line} saved")), expected, "{file}: {:?}", &saved[..8]);
        }
    }
}

#[test]
fn utf_16_without_a_mark_is_named() {
    let folder = Folder::signed();
    folder.write("saved", &savings(&folder.text("a.key"))[0][2..]);
    folder.fails("sign --key saved m", 2, "UTF-16 without a byte-order mark");
}
