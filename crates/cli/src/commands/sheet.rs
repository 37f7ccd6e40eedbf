//! `riddlekit sheet`.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use riddlekit::midend::options::{FileName, Options, Settings};
use riddlekit::midend::{alphametic, network, numbers};
use riddlekit::options;
use riddlekit_sheet::{BoardSpec, Deal, Error, Request, Sheet, SheetOptions};
use serde_json::json;

use crate::disk;
use crate::run::common::{Common, fresh_seed};
use crate::run::entry::{Entry, Help};
use crate::run::job::Workspace;
use crate::run::watchdog::Watchdog;
use crate::terminal::failure::{Exit, Failure, spelled};
use crate::terminal::output::{self, counted};
use crate::terminal::{interrupt, json};

/// A file with one of these endings is meant to be something else.
const OTHER_FORMATS: &[&str] = &["csv", "doc", "docx", "html", "jpg", "png", "svg", "tsv", "txt"];

const SHEET: Help =
    Help { name: "sheet", about: "Print puzzles for a class, with a key, as a PDF", examples: &[] };

const NUMBERS: Help = Help {
    name: "numbers",
    about: "Hands for the 24 game, Countdown, Krypto or digit puzzles",
    examples: &[
        "sheet numbers -n 12 --grade easy --seed 7 -o sheet.pdf",
        "sheet numbers --ops '+-*' --steps whole --pool 1..9 -o sheet.pdf",
        "sheet numbers --rules countdown --rising --versions 3 -o sheet.pdf",
        "sheet numbers --list hands.txt --title 'Friday quiz' -o sheet.pdf",
        "sheet numbers --table 4 4 4 4 --rules digits --targets 1..50 -o sheet.pdf",
    ],
};

const ALPHAMETICS: Help = Help {
    name: "alphametic",
    about: "Sums in letters, with boxes for their digits",
    examples: &[
        "sheet alphametic --theme animals --rising -o sheet.pdf",
        "sheet alphametic --words spellings.txt --grade easy -o sheet.pdf",
        "sheet alphametic --starters 2 --example --worked -o sheet.pdf",
        "sheet alphametic --list sums.txt -o sheet.pdf",
    ],
};

const BOARDS: Help = Help {
    name: "board",
    about: "Frogs, coins, tiles, pegs or blocks, with a line for each move",
    examples: &[
        "sheet board --preset frogs -o sheet.pdf",
        "sheet board --preset eight --grade easy --example -o sheet.pdf",
        "sheet board --preset rush --rising --worked -o sheet.pdf",
        "sheet board --preset triangle --moves 5 --versions 2 -o sheet.pdf",
        "sheet board --list boards.txt -o sheet.pdf",
    ],
};

const NETWORKS: Help = Help {
    name: "network",
    about: "Minimum spanning trees, in drawings or matrices",
    examples: &[
        "sheet network --versions 3 --paper letter -o sheet.pdf",
        "sheet network -n 6 --places 6 --routes 10 -o sheet.pdf",
        "sheet network --method kruskal --worked -o sheet.pdf",
        "sheet network --method prim --form matrix --example -o sheet.pdf",
        "sheet network --list towns.csv islands.csv -o sheet.pdf",
    ],
};

options! {
    pub struct Destination {
        /// Write the PDF to this file, which appears only once it is whole [default: to a pipe]
        #[option(short = 'o')]
        output: Option<FileName>,
    }
}

pub fn entry() -> Entry {
    let families = vec![
        family::<numbers::DealSpec>(NUMBERS),
        family::<alphametic::DealSpec>(ALPHAMETICS).aliases(&["alphametics"]),
        family::<BoardSpec>(BOARDS).aliases(&["boards"]),
        family::<network::DealSpec>(NETWORKS).aliases(&["networks"]),
    ];
    Entry::group(SHEET, families)
}

fn family<D: Deal>(help: Help) -> Entry {
    let describe = <(Destination, SheetOptions<D>)>::description;
    Entry::new(help, describe, |settings, _, common| make::<D>(&settings, common))
}

fn make<D: Deal>(settings: &Settings, common: &Common) -> Result<Exit, Failure> {
    let name =
        Destination::read(settings)?.output.map(|FileName(name)| name).filter(|name| name != "-");
    let path = name.as_deref().map(Path::new);
    check_destination(path, common)?;
    // Waiting for input and laying out pages cannot ask the budget.
    let watchdog = Watchdog::start(common);
    let mut workspace = Workspace::new(settings, common);
    let (request, source) =
        workspace.with_context(|context| Request::read::<D>(settings, fresh_seed(), context))?;
    let made = interrupt::stoppable(|| Sheet::from_source(&request, &source, &workspace.budget));
    workspace.progress.clear();
    let made = made.and_then(|sheet| Ok((sheet.pdf()?, sheet)));
    drop(watchdog);
    let (pdf, sheet) = made.map_err(give_up)?;
    sheet.warnings().iter().map(spelled).for_each(output::warn);
    disk::write(name.as_deref().unwrap_or("-"), |out| out.write_all(&pdf))?;
    if let Some(path) = path {
        output::print(|out| report(out, &sheet, path, common.json))?;
    }
    Ok(Exit::Done)
}

fn check_destination(path: Option<&Path>, common: &Common) -> Result<(), Failure> {
    let ending =
        path.and_then(Path::extension).map(|ending| ending.to_string_lossy().to_lowercase());
    Err(Failure::new(match ending {
        Some(ending) if OTHER_FORMATS.contains(&ending.as_str()) => {
            format!("a sheet is a PDF: end the file's name in .pdf, not .{ending}")
        }
        _ if path.is_none() && (common.json || io::stdout().is_terminal()) => {
            "a sheet is a PDF: name a file for it, as in -o sheet.pdf".to_owned()
        }
        _ => return Ok(()),
    }))
}

fn give_up(error: Error) -> Failure {
    match error {
        Error::Stopped(limit) => {
            output::note("no sheet was written");
            Failure::Stopped(limit)
        }
        Error::Input(error) => error.into(),
        Error::Refused(faults) => {
            let count = (faults.len() > 1)
                .then(|| format!("{} puzzles are unfit for a sheet", faults.len()));
            Failure::new(
                count.into_iter().chain(faults.iter().map(spelled)).collect::<Vec<_>>().join("\n"),
            )
        }
        error => Failure::new(error.to_string()),
    }
}

fn report(out: &mut dyn Write, sheet: &Sheet, path: &Path, as_json: bool) -> io::Result<()> {
    if as_json {
        let written = json!({
            "status": "solved",
            "file": path.to_string_lossy(),
            "puzzle_pages": sheet.puzzle_pages(),
            "key_pages": sheet.key_pages(),
            "command": sheet.command(),
            "versions": sheet.ids(),
        });
        return json::line(out, &written);
    }
    let puzzles = counted(sheet.ids()[0].len(), "puzzle");
    let (contents, keys) = match sheet.ids().len() {
        1 => (puzzles, "the key"),
        versions => (format!("{versions} versions of {puzzles}"), "the keys"),
    };
    let (pages, more) = (counted(sheet.puzzle_pages(), "page"), sheet.key_pages());
    writeln!(out, "Wrote {}: {contents} on {pages}, and {keys} on {more} more.", path.display())
}
