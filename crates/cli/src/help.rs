//! `completions` and `man`, from the definitions of the arguments.

use std::path::Path;

use anyhow::{Context, Result};
use clap::CommandFactory;
use clap_complete::Shell;

use crate::{arguments::Arguments, input::name, output};

pub fn completions(shell: Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "mqsig", &mut script);
    output::write(Path::new("-"), &script)
}

pub fn man(folder: Option<&Path>) -> Result<()> {
    if let Some(folder) = folder {
        return clap_mangen::generate_to(Arguments::command(), folder)
            .with_context(|| name(folder));
    }
    let mut page = Vec::new();
    clap_mangen::Man::new(Arguments::command()).render(&mut page)?;
    output::write(Path::new("-"), &page)
}
