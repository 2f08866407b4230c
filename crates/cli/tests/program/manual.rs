//! The manual's shell commands, run as written.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::folder::{Folder, PROGRAM};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// Each page, and its `sh` blocks.
fn pages() -> Vec<(PathBuf, Vec<String>)> {
    let files =
        fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let files = files
        .filter(|path| path.extension().unwrap() == "md")
        .chain([Path::new(ROOT).join("README.md")]);
    let blocks = |path: &Path| {
        let text = fs::read_to_string(path).unwrap();
        let events = Vec::from_iter(Parser::new(&text));
        let code = events.windows(2).filter_map(|pair| match pair {
            [Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))), Event::Text(code)] => {
                (&**language == "sh").then(|| code.to_string())
            }
            _ => None,
        });
        Vec::from_iter(code)
    };
    files.map(|path| (path.clone(), blocks(&path))).collect()
}

#[track_caller]
fn run(script: &str, shell: &mut Command) {
    let output = shell.args(["-euo", "pipefail", "-c", script]).output().unwrap();
    assert!(output.status.success(), "{script}\n{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn the_program_s_commands_work() {
    let path =
        format!("{}:{}", Path::new(PROGRAM).parent().unwrap().display(), env::var("PATH").unwrap());
    let mut count = 0;
    for (_, blocks) in pages() {
        let folder = Folder::new();
        fs::copy(Path::new(ROOT).join("README.md"), folder.path("README.md")).unwrap();
        for block in blocks.iter().filter(|block| !block.contains("cargo ")) {
            run(block, Command::new("bash").current_dir(folder.path("")).env("PATH", &path));
            count += 1;
        }
    }
    assert!(count > 5);
}

#[test]
#[ignore = "builds the workspace with optimisation"]
fn cargo_s_commands_work() {
    let (install, mut count) = (Folder::new(), 0);
    for block in
        pages().into_iter().flat_map(|page| page.1).filter(|block| block.contains("cargo "))
    {
        // That one runs these tests.
        let lines = block.lines().filter(|line| !line.starts_with("cargo test --workspace "));
        // What Cargo sets for a test would make it rebuild dependencies.
        let outer =
            env::vars().filter(|(name, _)| !name.starts_with("CARGO_") || name == "CARGO_HOME");
        let mut shell = Command::new("bash");
        shell.current_dir(ROOT).env_clear().envs(outer).env("CARGO_INSTALL_ROOT", install.path(""));
        run(&Vec::from_iter(lines).join("\n"), &mut shell);
        count += 1;
    }
    assert!(count > 2 && install.path("bin/mqsig").exists());
}

#[test]
fn the_table_of_sets_is_current() {
    let list: Vec<serde_json::Value> =
        serde_json::from_str(&Folder::new().ok("list --json")).unwrap();
    let mut table = comfy_table::Table::new();
    table.load_style(comfy_table::presets::ASCII_MARKDOWN);
    table.set_header([
        "Set",
        "Public key",
        "Signature",
        "Claimed",
        "Today",
        "Status",
        "What it is",
    ]);
    table.add_rows(list.iter().map(|set| {
        let text =
            |field: &str| set[field].as_str().map_or_else(|| set[field].to_string(), Into::into);
        let signature = text("signature_bytes").replace("null", "-");
        let today =
            set["estimated_level"].as_f64().map_or("broken".into(), |bits| format!("{bits:.0}"));
        [
            text("name"),
            text("public_key_bytes"),
            signature,
            text("claimed_level"),
            today,
            text("status"),
            text("description"),
        ]
    }));
    let page = fs::read_to_string(Path::new(ROOT).join("docs/sets.md")).unwrap();
    assert!(page.contains(&table.to_string()), "put this in docs/sets.md:\n{table}\n");
}

#[test]
fn every_page_s_rust_is_a_doctest_and_every_link_has_a_target() {
    let doctests = fs::read_to_string(Path::new(ROOT).join("examples/manual.rs")).unwrap();
    for (path, _) in pages() {
        let (text, name) =
            (fs::read_to_string(&path).unwrap(), path.file_name().unwrap().to_str().unwrap());
        assert!(!text.contains("```rust") || doctests.contains(name), "{name}");
        for event in Parser::new(&text) {
            if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event {
                let file = dest_url.split('#').next().unwrap();
                assert!(path.parent().unwrap().join(file).exists(), "{name}: {dest_url}");
            }
        }
    }
}
