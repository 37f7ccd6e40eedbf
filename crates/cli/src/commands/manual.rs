//! `riddlekit completions` and `riddlekit man`, which follow from the help.

use std::io::{self, Write};

use clap::{Command, ValueEnum};
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};
use riddlekit::midend::options::{Given, Options, Setting};
use riddlekit::{InputError, options};

use crate::run::entry::{Entry, Help};
use crate::terminal::failure::{EXITS, Exit, Failure};
use crate::terminal::output;

const COMPLETIONS: Help = Help {
    name: "completions",
    about: "Print a shell's script for completing commands and options",
    examples: &[
        "completions bash > ~/.local/share/bash-completion/completions/riddlekit",
        "completions zsh > ~/.zfunc/_riddlekit",
        "completions fish > ~/.config/fish/completions/riddlekit.fish",
    ],
};

const MAN: Help = Help {
    name: "man",
    about: "Print the man page",
    examples: &["man | man -l -", "man > ~/.local/share/man/man1/riddlekit.1"],
};

options! {
    pub struct Completions {
        /// The shell to complete in
        #[option(place = Place::Positional)]
        shell: Option<ShellName>,
    }
}

#[derive(Clone, Debug)]
pub struct ShellName(Shell);

impl Setting for ShellName {
    const VALUE_NAME: &str = "SHELL";
    const CHOICES: &[&str] = &["bash", "elvish", "fish", "powershell", "zsh"];

    fn read(given: &Given) -> Result<Self, InputError> {
        Shell::from_str(&given.text()?, true).map(Self).map_err(|_| no_shell())
    }
}

fn no_shell() -> InputError {
    InputError::new(format!("name one of the shells {}", ShellName::CHOICES.join(", ")))
}

/// Both commands, which describe the whole program.
pub fn entries(program: fn() -> Command) -> [Entry; 2] {
    let completions = Entry::new(COMPLETIONS, Completions::description, move |settings, _, _| {
        let ShellName(shell) = Completions::read(&settings)?.shell.ok_or_else(no_shell)?;
        // The generator panics if a write fails, as it does on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut program(), "riddlekit", &mut script);
        output::print(|out| out.write_all(&script))?;
        Ok(Exit::Done)
    });
    [completions, Entry::new(MAN, <()>::description, move |_, _, _| man(program()))]
}

/// Prints one page, with a section for each command.
fn man(root: Command) -> Result<Exit, Failure> {
    let page = Man::new(root.clone());
    output::print(|out| {
        page.render_title(out)?;
        page.render_name_section(out)?;
        page.render_synopsis_section(out)?;
        write_section(out, "EXAMPLES", &[], &root)?;
        page.render_options_section(out)?;
        root.get_subcommands().try_for_each(|command| write_command(out, "riddlekit", command))?;
        let mut roff = Roff::new();
        roff.control("SH", ["EXIT STATUS"]).text([roman(EXITS)]).to_writer(out)
    })?;
    Ok(Exit::Done)
}

fn write_command(out: &mut dyn Write, parent: &str, command: &Command) -> io::Result<()> {
    let name = format!("{parent} {}", command.get_name());
    if command.has_subcommands() {
        return command.get_subcommands().try_for_each(|verb| write_command(out, &name, verb));
    }
    let mut options = Vec::new();
    let mut built = command.clone().bin_name(&name).disable_help_flag(true);
    built.build();
    let about = command.get_about().map(|about| format!("{about}.")).unwrap_or_default();
    write_section(out, &name.to_uppercase(), &[built.render_usage().to_string(), about], command)?;
    Man::new(built).render_options_section(&mut options)?;
    let options = String::from_utf8_lossy(&options);
    options
        .lines()
        .filter(|line| !line.starts_with(".SH"))
        .try_for_each(|line| writeln!(out, "{line}"))
}

/// A heading, some paragraphs, and the command's examples.
fn write_section(
    out: &mut dyn Write,
    heading: &str,
    paragraphs: &[String],
    command: &Command,
) -> io::Result<()> {
    let mut roff = Roff::new();
    roff.control("SH", [heading]);
    paragraphs.iter().for_each(|text| _ = roff.text([roman(text)]).control("PP", []));
    roff.control("nf", []);
    let opening = command.get_before_help().map(ToString::to_string).unwrap_or_default();
    opening.lines().skip(1).for_each(|example| _ = roff.text([roman(example)]));
    roff.control("fi", []).to_writer(out)
}
