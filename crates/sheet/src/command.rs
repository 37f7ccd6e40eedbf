//! The command that makes a sheet again. It is printed from the request, with only what differs
//! from the defaults, so that every host prints the same footer.

use std::fmt::{self, Display};

use riddlekit::midend::options::{Given, Phrase, Settings, flag, shell_quoted};
use riddlekit::midend::{alphametic, network, numbers};
use riddlekit::numbers::GenerateOptions;
use riddlekit::{GENERATOR, Number};

use crate::layout::is_in_font;
use crate::{List, Paper, Puzzles, Request, Source};

/// A command line for a POSIX shell, in phrases: an option stays together with its value.
#[derive(Clone, Debug)]
pub struct Command(Vec<Phrase>);

impl Command {
    pub fn of(request: &Request, source: &Source) -> Self {
        match (source, &request.puzzles) {
            (Source::Table(hand), Puzzles::Numbers(deal)) => Self::of_table(request, hand, deal),
            _ => Self::of_puzzles(request, source.lists()),
        }
    }

    /// The command for a sheet that is made from `lists`, or dealt if there are none.
    fn of_puzzles(request: &Request, lists: &[List]) -> Self {
        let mut words = Vec::new();
        let (family, deal, selection) = match &request.puzzles {
            Puzzles::Numbers(deal) => (
                "numbers",
                numbers::DealSpec::print(deal, crate::numbers::named_game(deal)),
                deal.selection,
            ),
            Puzzles::Alphametic(words, deal) => {
                ("alphametic", alphametic::DealSpec::print(words, deal), deal.selection)
            }
            Puzzles::Board(boards) => {
                let mut deal = boards.stated.clone();
                let start = deal.remove("start").and_then(|start| start.joined(" ").ok());
                // Without brackets it would be taken for an option.
                words.extend(start.map(|start| {
                    if start.starts_with('-') { format!("[{start}]") } else { start }
                }));
                deal.retain(|name, _| !request.reading.has(name));
                deal.set_any("moves", boards.moves);
                deal.set("classic", Given::Flag(boards.is_classic));
                ("board", deal, boards.selection)
            }
            Puzzles::Network(deal) => ("network", network::DealSpec::print(deal), deal.selection),
        };
        let mut sheet = Settings::default();
        if lists.is_empty() {
            sheet.set_any("split", selection.split);
            sheet.set_any("shard", selection.shard);
            sheet.set("n", request.count.to_string());
            if let Some(grades) = &request.grades {
                sheet.set_changed_range("grade", grades, None);
            }
            sheet.set("seed", request.seed.to_string());
            sheet.set("generator", GENERATOR.to_string());
        } else {
            sheet.set(
                "list",
                Given::List(lists.iter().map(|list| list.name.as_str().into()).collect()),
            );
            sheet.set("rising", Given::Flag(request.sorts_list));
        }
        sheet.set_changed("versions", request.versions, 1);
        sheet.set_changed("starters", request.starters, 0);
        sheet.set_any("method", request.method);
        sheet.set_any("start", request.start.as_ref());
        sheet.set_any("form", request.network_form);
        sheet.set("example", Given::Flag(request.has_example));
        sheet.set("worked", Given::Flag(request.is_worked));
        Self::new(request, family, words, [deal, request.reading.clone(), sheet])
    }

    /// The command for a table of one hand.
    fn of_table(request: &Request, hand: &[Number], deal: &GenerateOptions) -> Self {
        let mut words: Vec<String> = hand.iter().map(Number::to_string).collect();
        if words.iter().any(|number| number.starts_with('-')) {
            words = vec![format!("[{}]", words.join(", "))];
        }
        words.insert(0, flag("table"));
        let mut options = numbers::DealSpec::print(deal, deal.rules.nearest_game());
        options.retain(|name, _| !matches!(name, "pool" | "size"));
        options.set_changed_range("targets", &deal.targets, None);
        Self::new(request, "numbers", words, [options])
    }

    fn new(
        request: &Request,
        family: &str,
        words: Vec<String>,
        options: impl IntoIterator<Item = Settings>,
    ) -> Self {
        let mut page = Settings::default();
        page.set_changed("paper", request.paper, Paper::default());
        page.set_any("title", request.title.as_ref());
        page.set_any("instructions", request.instructions.as_ref());
        page.set("o", "sheet.pdf");

        let start = Phrase { lead: "riddlekit sheet ".to_owned(), value: family.to_owned() };
        let words = words.into_iter().map(|value| Phrase { lead: String::new(), value });
        let options = options.into_iter().chain([page]).flat_map(|settings| settings.phrases());
        Self([start].into_iter().chain(words).chain(options).collect())
    }

    /// The command on lines that each `fit`, and that a shell joins up again.
    pub fn lines(&self, fits: impl Fn(&str) -> bool) -> Vec<String> {
        let fits = |line: &str| fits(&format!("{line} \\"));
        let (mut lines, mut line) = (Vec::new(), String::new());
        for Phrase { lead, value } in &self.0 {
            if !line.is_empty() {
                line.push(' ');
                if !fits(&format!("{line}{lead}{}", printable(value))) {
                    lines.push(std::mem::take(&mut line) + "\\");
                }
            }
            line += lead;
            // A backslash means nothing inside quotes, so a long value is quoted piece by piece.
            let mut piece = String::new();
            for symbol in value.chars() {
                if !fits(&format!("{line}{}", printable(&format!("{piece}{symbol}")))) {
                    lines.push(std::mem::take(&mut line) + &printable(&piece) + "\\");
                    piece.clear();
                }
                piece.push(symbol);
            }
            line += &printable(&piece);
        }
        lines.push(line);
        lines
    }
}

/// A value for a shell. What the font may lack is given by its bytes, as in `$'\346\225\260'`.
fn printable(value: &str) -> String {
    if value.chars().all(is_in_font) {
        return shell_quoted(value).to_string();
    }
    let escaped = |symbol: char| match is_in_font(symbol) && !matches!(symbol, '\'' | '\\') {
        true => symbol.to_string(),
        false => symbol.to_string().bytes().map(|byte| format!("\\{byte:03o}")).collect(),
    };
    format!("$'{}'", value.chars().map(escaped).collect::<String>())
}

impl Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let phrases: Vec<_> = self.0.iter().map(Phrase::to_string).collect();
        f.write_str(&phrases.join(" "))
    }
}
