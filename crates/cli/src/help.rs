//! `completions` and `man`, from the definitions of the arguments.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};
use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;

use crate::{
    arguments::Arguments,
    input::name,
    output::{self, Access, Destination, Output},
    overwrite::{Replace, Rules},
};

pub fn completions(shell: Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "mqsig", &mut script);
    Output::Stdout.write(&script)
}

pub fn man(folder: Option<&Path>, force: bool) -> Result<()> {
    let Some(folder) = folder else {
        return Output::Stdout.write(&render(&Man::new(Arguments::command()))?);
    };
    let found = fs::metadata(folder).with_context(|| name(folder))?;
    ensure!(found.is_dir(), "{}: Not a directory", name(folder));

    let mut command = Arguments::command().disable_help_subcommand(true);
    command.build();
    let (pages, rules) = (pages(&command), Rules::new(force, Replace::ManPage));
    let resolve = |page: &Man| Destination::resolve(&folder.join(page.get_filename()), &rules);
    let destinations = pages.iter().map(resolve).collect::<Result<Vec<_>>>()?;
    let mut files = Vec::new();
    for (page, destination) in pages.iter().zip(&destinations) {
        let mut file = destination.stage(Access::Anyone)?;
        file.put(&render(page)?)?;
        files.push(file);
    }
    output::commit(files)
}

/// The pages of a command and of all those below it.
fn pages(command: &Command) -> Vec<Man> {
    command.get_subcommands().flat_map(pages).chain([Man::new(command.clone())]).collect()
}

fn render(page: &Man) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    page.render(&mut text)?;
    Ok(text)
}
