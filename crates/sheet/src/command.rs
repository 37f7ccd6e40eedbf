//! The command that makes a sheet again. It is spelled from the request, with only what differs
//! from the defaults, so that every host prints the same footer.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use riddlekit::Selection;
use riddlekit::alphametic::{self, Theme};
use riddlekit::numbers::{self, Game, Pool};
use riddlekit::{Grade, network};

use crate::{List, Paper, Puzzles, Request, Words};

/// A command line for a POSIX shell, in phrases: an option stays together with its value.
#[derive(Clone, Debug)]
pub struct Command(Vec<Phrase>);

#[derive(Clone, Debug)]
struct Phrase {
    lead: String,
    value: String,
}

impl Command {
    /// The command for a sheet that is made from `lists`, or dealt if there are none.
    pub fn of(request: &Request, lists: &[List]) -> Self {
        let (mut command, is_dealt) = (Self(Vec::new()), lists.is_empty());
        match &request.puzzles {
            Puzzles::Numbers(options) => command.numbers(options),
            Puzzles::Alphametic(words, options) => command.alphametics(words, options),
            Puzzles::Network(options) => command.networks(options, request.grades.is_some()),
        }
        if is_dealt {
            command.option("-n", request.count);
            command.any("--grade", request.grades.as_ref().map(range::<Grade>));
            command.option("--seed", request.seed);
        } else {
            lists.iter().for_each(|list| command.option("--list", &list.name));
            command.flag("--rising", request.sorts_list);
        }
        command.changed("--versions", request.versions, 1);
        command.changed("--paper", request.paper, Paper::default());
        command.any("--title", request.title.as_ref());
        command.option("-o", "sheet.pdf");
        command
    }

    /// The command on lines that each `fit`, and that a shell joins up again.
    pub fn lines(&self, fits: impl Fn(&str) -> bool) -> Vec<String> {
        let fits = |line: &str| fits(&format!("{line} \\"));
        let (mut lines, mut line) = (Vec::new(), String::new());
        for Phrase { lead, value } in &self.0 {
            if !line.is_empty() {
                line.push(' ');
                if !fits(&format!("{line}{lead}{}", quoted(value))) {
                    lines.push(std::mem::take(&mut line) + "\\");
                }
            }
            line += lead;
            // A backslash means nothing inside quotes, so a long value is quoted piece by piece.
            let mut piece = String::new();
            for symbol in value.chars() {
                if !fits(&format!("{line}{}", quoted(&format!("{piece}{symbol}")))) {
                    lines.push(std::mem::take(&mut line) + &quoted(&piece) + "\\");
                    piece.clear();
                }
                piece.push(symbol);
            }
            line += &quoted(&piece);
        }
        lines.push(line);
        lines
    }

    fn numbers(&mut self, options: &numbers::GenerateOptions) {
        let game = crate::numbers::game(options);
        let usual = numbers::GenerateOptions::from(game);
        let pool = |pool: &Pool| match pool {
            Pool::Range(numbers) => range(numbers),
            _ => "tiles".to_owned(),
        };
        self.option("riddlekit sheet", "numbers");
        self.changed("--rules", game, Game::default());
        self.changed("--use", options.rules.usage, usual.rules.usage);
        self.changed("--steps", options.rules.steps, usual.rules.steps);
        self.changed("--ops", options.rules.ops, usual.rules.ops);
        self.changed("--pool", pool(&options.pool), pool(&usual.pool));
        self.changed("--size", range(&options.sizes), range(&usual.sizes));
        self.changed("--targets", range(&options.targets), range(&usual.targets));
        self.part(&options.selection);
    }

    fn alphametics(&mut self, words: &Words, options: &alphametic::GenerateOptions) {
        let mut usual = alphametic::GenerateOptions::default();
        self.option("riddlekit sheet", "alphametic");
        match words {
            _ if options.doubly_true => usual = alphametic::GenerateOptions::doubly_true(),
            Words::Theme(theme) => self.changed("--theme", *theme, Theme::default()),
            Words::File(name, _) => self.option("--words", name),
        }
        self.flag("--doubly-true", options.doubly_true);
        self.changed("--addends", range(&options.addends), range(&usual.addends));
        self.changed("--operation", options.operation, usual.operation);
        options.include.iter().for_each(|word| self.option("--include", word));
        self.changed("--base", options.rules.base, usual.rules.base);
        self.flag("--classic", options.rules.classic);
        self.part(&options.selection);
    }

    fn networks(&mut self, options: &network::GenerateOptions, is_graded: bool) {
        self.option("riddlekit sheet", "network");
        if !is_graded {
            self.any("--places", options.places);
        }
        self.any("--routes", options.routes);
        self.part(&options.selection);
    }

    fn part(&mut self, selection: &Selection) {
        self.any("--split", selection.split);
        self.any("--shard", selection.shard);
    }

    fn option(&mut self, name: &str, value: impl Display) {
        let value = value.to_string();
        let joint = if value.starts_with('-') && value != "-" { '=' } else { ' ' };
        self.0.push(Phrase { lead: format!("{name}{joint}"), value });
    }

    fn any(&mut self, name: &str, value: Option<impl Display>) {
        value.into_iter().for_each(|value| self.option(name, value));
    }

    fn changed<T: Display + PartialEq>(&mut self, name: &str, value: T, usual: T) {
        self.any(name, Some(value).filter(|value| *value != usual));
    }

    fn flag(&mut self, name: &str, is_set: bool) {
        self.0.extend(is_set.then(|| Phrase { lead: String::new(), value: name.to_owned() }));
    }
}

impl Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let phrases: Vec<_> =
            self.0.iter().map(|it| it.lead.clone() + &quoted(&it.value)).collect();
        f.write_str(&phrases.join(" "))
    }
}

fn range<T: Display + PartialEq>(range: &RangeInclusive<T>) -> String {
    let (start, end) = (range.start(), range.end());
    if start == end { start.to_string() } else { format!("{start}..{end}") }
}

/// Double quotes are used where they do as well, since Windows reads those too.
fn quoted(word: &str) -> String {
    if !word.is_empty() && word.chars().all(|it| it.is_ascii_alphanumeric() || "+-./_".contains(it))
    {
        word.to_owned()
    } else if word.contains(['"', '$', '`', '\\', '!']) {
        format!("'{}'", word.replace('\'', r"'\''"))
    } else {
        format!("\"{word}\"")
    }
}
