//! The generated headers are current. With `MQSIG_UPDATE=1`, this test writes them instead.

use std::{env, fs, path::Path};

use mqsig::{Family, Set};

const CRATE: &str = env!("CARGO_MANIFEST_DIR");

fn check(name: &str, text: &str) {
    let path = Path::new(CRATE).join("include").join(name);
    if env::var_os("MQSIG_UPDATE").is_some() {
        fs::write(&path, text).unwrap();
    }
    let kept = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(kept == text, "{name} is out of date: run MQSIG_UPDATE=1 cargo test -p mqsig-capi");
}

#[test]
fn mqsig_h_is_what_cbindgen_writes() {
    let config = cbindgen::Config::from_file(Path::new(CRATE).join("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config);
    let mut text = Vec::new();
    builder.with_src(Path::new(CRATE).join("src/lib.rs")).generate().unwrap().write(&mut text);
    check("mqsig.h", str::from_utf8(&text).unwrap());
}

#[test]
fn mqsig_sets_h_lists_every_set() {
    let row = |set: &&Set| {
        let (seed, public_key, signature) =
            (set.seed_len(), set.public_key_len(), set.signature_len());
        // UOV's authors store an expanded key, but the sets with a compact public key keep the seed.
        let is_compact = matches!(set.family(), Family::Uov(numbers) if numbers.has_compact_key());
        let secret_key = set.expanded_key_len().filter(|_| !is_compact).unwrap_or(seed);
        let token = set.name().replace('-', "_");
        format!(
            "#define MQSIG_{token}_ROW \"{set}\", {seed}, {secret_key}, {public_key}, {signature}\n"
        )
    };
    let rows = String::from_iter(Set::all().iter().map(row));
    let text = format!(
        "/* For api.h: each set's name, and the bytes of its seed, secret key, public key and signature. */\n\
         /* Generated. To change it, run: MQSIG_UPDATE=1 cargo test -p mqsig-capi */\n\n\
         #ifndef MQSIG_SETS_H\n#define MQSIG_SETS_H\n\n{rows}\n#endif\n"
    );
    check("mqsig_sets.h", &text);
}

#[test]
fn the_pkg_config_file_of_api_h_has_this_version() {
    let version = env!("CARGO_PKG_VERSION");
    let lines = format!("\nVersion: {version}\nRequires: mqsig = {version}\n");
    assert!(include_str!("../mqsig-nist.pc").contains(&lines));
}
