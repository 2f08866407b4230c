//! Gives each program its map of memory, and the loader the type of its set.

use std::{env, error::Error, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    for program in ["loader", "application"] {
        let memory = Path::new(env!("CARGO_MANIFEST_DIR")).join("memory").join(program);
        println!("cargo::rustc-link-arg-bin={program}=-L{}", memory.display());
    }
    println!("cargo::rustc-link-arg-bins=-Tlink.x");
    println!("cargo::rerun-if-changed=memory");

    println!("cargo::rerun-if-env-changed=SET_TYPE");
    let set = env::var("SET_TYPE").or(Err("set SET_TYPE to a type such as Mayo1"))?;
    Ok(fs::write(
        Path::new(&env::var("OUT_DIR")?).join("set.rs"),
        format!("type Set = mqsig::{set};"),
    )?)
}
