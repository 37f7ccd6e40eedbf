//! `riddlekit alphametic create`.

use std::io::{IsTerminal, Write, stdin};
use std::path::Path;

use clap::Args;
use riddlekit::alphametic::Draft;

use super::puzzle::RuleArgs;
use super::solve::SearchArgs;
use crate::args::Common;
use crate::failure::Failure;
use crate::input::Lines;
use crate::job::Exit;
use crate::output;

pub const EXAMPLES: &str = "\
Examples:
  riddlekit alphametic create --classic
  printf 'base\\nball\\ngames\\n' | riddlekit alphametic create";

#[derive(Args)]
pub struct Create {
    /// How many words to add [default: all but the last]
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u16).range(2..))]
    addends: Option<u16>,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    search: SearchArgs,
}

impl Create {
    pub fn run(&self, common: &Common) -> Result<Exit, Failure> {
        let (mut draft, mut lines) =
            (Draft::new(&self.rules.rules())?, Lines::open(Path::new("-"))?);
        let (is_typed, wanted) =
            (stdin().is_terminal(), self.addends.map(|addends| usize::from(addends) + 1));
        if is_typed && wanted.is_none() {
            output::tell(
                "Type the words to add and then the total, one a line. An empty line ends the sum.",
            );
        }
        while Some(draft.words().len()) != wanted {
            let number = draft.words().len() + 1;
            if is_typed {
                let prompt = if Some(number) == wanted {
                    "Total: ".to_owned()
                } else {
                    format!("Word {number}: ")
                };
                let _ = std::io::stderr().write_all(prompt.as_bytes());
            }
            let Some(line) = lines.read()? else { break };
            let fault = match line.text.as_deref().map(str::trim) {
                Some("") if is_typed && wanted.is_none() && number > 3 => break,
                Some("") => continue,
                Some(word) => draft.add(word).err().map(|error| error.to_string()),
                None => Some("the line is too long".to_owned()),
            };
            match fault {
                Some(fault) if is_typed => output::tell(format_args!("{fault}. Try another word.")),
                Some(fault) => output::warn(format_args!(
                    "line {}: {fault}; the word is left out",
                    line.number
                )),
                None => {}
            }
        }
        if let Some(wanted) = wanted.filter(|&wanted| draft.words().len() < wanted) {
            return Err(Failure::new(format!(
                "the input ended after {} of {wanted} words",
                draft.words().len()
            )));
        }
        self.search.stream(&draft.puzzle()?, common)
    }
}
