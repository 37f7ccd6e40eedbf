//! A command of the program: its help, its options, and what it does.

use clap::{ArgMatches, Command};
use riddlekit::midend::options::{Description, Settings};

use super::common::Common;
use super::flags;
use crate::terminal::failure::{Exit, Failure};

type Action = dyn Fn(Settings, &Description, &Common) -> Result<Exit, Failure>;

/// What the help says of a command.
#[derive(Clone, Copy)]
pub struct Help {
    pub name: &'static str,
    pub about: &'static str,
    /// Each without the program's name.
    pub examples: &'static [&'static str],
}

pub struct Entry {
    pub help: Help,
    aliases: &'static [&'static str],
    kind: Kind,
}

enum Kind {
    Action(fn() -> Description, Box<Action>),
    Group(Vec<Entry>),
}

impl Entry {
    pub fn new(
        help: Help,
        describe: fn() -> Description,
        action: impl Fn(Settings, &Description, &Common) -> Result<Exit, Failure> + 'static,
    ) -> Self {
        Self { help, aliases: &[], kind: Kind::Action(describe, Box::new(action)) }
    }

    /// Commands under one name. With no examples of its own, it shows the first of each.
    pub fn group(help: Help, entries: Vec<Self>) -> Self {
        Self { help, aliases: &[], kind: Kind::Group(entries) }
    }

    pub fn aliases(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    pub fn entries(&self) -> &[Self] {
        if let Kind::Group(entries) = &self.kind { entries } else { &[] }
    }

    /// The command for clap. Only those that `is_wanted` get their options, which spares the start
    /// of the program the rest.
    pub fn command(&self, is_wanted: &dyn Fn(&str) -> bool) -> Command {
        let Help { name, about, examples } = self.help;
        let firsts = self.entries().iter().filter_map(|entry| entry.help.examples.first());
        let examples = examples.iter().chain(firsts.filter(|_| examples.is_empty()));
        let opening =
            examples.fold("Examples:".to_owned(), |text, line| text + "\n  riddlekit " + line);
        let command = Command::new(name).about(about).before_help(opening).aliases(self.aliases);
        match &self.kind {
            Kind::Action(describe, _)
                if is_wanted(name) || self.aliases.iter().any(|alias| is_wanted(alias)) =>
            {
                command.args(flags::arguments(&describe()))
            }
            Kind::Action(..) => command,
            Kind::Group(entries) => command
                .subcommands(entries.iter().map(|entry| entry.command(is_wanted)))
                .subcommand_required(true)
                .arg_required_else_help(true),
        }
    }

    pub fn run(&self, matches: &ArgMatches, common: &Common) -> Result<Exit, Failure> {
        match &self.kind {
            Kind::Action(describe, action) => {
                let description = describe();
                action(flags::settings(&description, matches), &description, common)
            }
            Kind::Group(entries) => {
                let (name, matches) = matches.subcommand().expect("clap requires a command");
                let entry = entries.iter().find(|entry| entry.help.name == name);
                entry.expect("clap knows only these").run(matches, common)
            }
        }
    }
}
