//! The library's options as clap's arguments, and what clap has read as the library's settings.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command};
use riddlekit::midend::options::{Declared, Description, Given, Place, Settings, Shape};

/// Offers names to the help and to completions, and leaves it to the library to refuse others.
#[derive(Clone)]
struct Suggesting(&'static [&'static str]);

impl TypedValueParser for Suggesting {
    type Value = String;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        (!self.0.is_empty()).then(|| Box::new(self.0.iter().map(PossibleValue::new)) as _)
    }
}

fn on_command_line(description: &Description) -> impl Iterator<Item = &Declared> {
    description.options.iter().filter(|option| option.place != Place::Row)
}

pub fn arguments(description: &Description) -> impl Iterator<Item = Arg> {
    on_command_line(description).map(argument)
}

fn argument(option: &Declared) -> Arg {
    let mut arg = Arg::new(option.name).help(option.help).short(option.short);
    if option.place != Place::Positional && option.name.len() > 1 {
        arg = arg.long(option.name.replace('_', "-")).aliases(option.aliases);
    }
    if option.shape == Shape::Flag {
        return arg.action(ArgAction::SetTrue);
    }
    let arg = arg.value_name(option.value_name).value_parser(Suggesting(option.choices));
    match option.shape {
        Shape::File => arg.value_hint(clap::ValueHint::FilePath),
        Shape::Output => {
            arg.value_hint(clap::ValueHint::FilePath).num_args(0..=1).default_missing_value("-")
        }
        _ if option.place == Place::Positional && option.choices.is_empty() => {
            arg.action(ArgAction::Append).allow_negative_numbers(true)
        }
        Shape::Signed | Shape::Range => arg.allow_hyphen_values(true),
        Shape::Values => arg.action(ArgAction::Append),
        Shape::Files => {
            arg.action(ArgAction::Append).num_args(1..).value_hint(clap::ValueHint::FilePath)
        }
        Shape::Pair => arg.num_args(2).value_names(["A", "B"]),
        Shape::Pairs => arg.num_args(2).value_names(["A", "B"]).action(ArgAction::Append),
        Shape::Value | Shape::Mix | Shape::Flag => arg,
    }
}

pub fn settings(description: &Description, matches: &ArgMatches) -> Settings {
    let list =
        |words: &[&String]| Given::List(words.iter().map(|word| word.as_str().into()).collect());
    let given = |option: &Declared| {
        if option.shape == Shape::Flag {
            return matches.get_flag(option.name).then_some(Given::Flag(true));
        }
        let words: Vec<&String> = matches.get_many(option.name)?.collect();
        Some(match option.shape {
            Shape::Pairs => Given::List(words.chunks(2).map(list).collect()),
            Shape::Pair | Shape::Values | Shape::Files => list(&words),
            _ => words.into_iter().map(String::as_str).collect::<Vec<_>>().join(" ").into(),
        })
    };
    on_command_line(description).filter_map(|option| Some((option.name, given(option)?))).collect()
}
