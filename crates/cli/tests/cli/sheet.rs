//! `riddlekit sheet`.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use riddlekit::numbers::Game;
use riddlekit_sheet::{List, Puzzles, Request, Sheet};

use crate::{Run, finish};

fn command_in(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_riddlekit"));
    command.args(shlex::split(arguments).unwrap()).current_dir(folder);
    command
}

fn run_in(folder: &Path, arguments: &str) -> Run {
    let mut command = command_in(folder, arguments);
    finish(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
}

/// The command at the foot of the key, on all its lines.
fn footer(sheet: &Sheet) -> String {
    let page = sheet.svg_pages().remove(1);
    let texts = page.lines().filter_map(|line| line.strip_suffix("</text>")?.split_once('>'));
    let mut lines = texts.map(|(_, text)| text).skip_while(|line| !line.starts_with("riddlekit"));
    let mut footer = lines.next().unwrap().to_owned();
    while footer.ends_with('\\') {
        footer = format!("{footer}\n{}", lines.next().unwrap());
    }
    footer
}

#[test]
fn the_footers_command_makes_the_same_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("my words.txt"), "send more money to go out").unwrap();
    fs::write(folder.join("hands.csv"), "3,3,8,8\n6,6,6,6\n").unwrap();
    fs::write(folder.join("roads.csv"), "from,to,miles,minutes\nA,B,1,9\nB,C,2,8\nA,C,3,7\n")
        .unwrap();
    fs::write(folder.join("数学.csv"), "3,3,8,8\n").unwrap();
    fs::write(folder.join("starts.txt"), "[1,0,3/4,2,6/7,5,8]\n").unwrap();
    let board = "version = 1\nstart = 'T _ F'\ngoal = 'F _ T'\nrules = 'row'\n";
    fs::write(folder.join("my board.toml"), board).unwrap();
    for arguments in [
        "numbers",
        "numbers --rising --ops '+-*' --paper Letter --title=\"-Jo's quiz!\"",
        "numbers --rules krypto --pool=-3..9 --size 3..4 --use any --shard 1/3 --versions 2 -n 3",
        "numbers --rules countdown --steps rational --targets 24..60 -n 2 --split test",
        "numbers --list hands.csv --rising",
        "numbers --rules digits --size 3 -n 2",
        "numbers --allow join,root --in-order --no-brackets --bound 1000 --targets 1..50 -n 2",
        "numbers --table 4 4 4 --rules digits --targets 1..30",
        "numbers --table '[-1/2, 3, Q]' --rules krypto --steps rational --paper letter",
        "numbers --table 1 2 3 4",
        "alphametic --theme animals --include Ada -n 2 --threads 1",
        "alphametic --words 'my words.txt' -n 1",
        "alphametic --doubly-true --addends 3 -n 1",
        "numbers --example --worked -n 2 --instructions=\"-Use 2^3.\nIt's fine.\"",
        "numbers --list hands.csv --example --worked",
        "numbers --list 数学.csv",
        "numbers --table 1 2 3 --targets 1..9 --instructions 'Go on.'",
        "alphametic --random-letters --letters 4 --starters 1 --example --worked -n 1",
        "board",
        "board --example --worked --rising",
        "board --preset frogs --moves 4 --versions 2 -n 1",
        "board --preset coins --forward-only --size 1,2 --classic -n 2",
        "board --preset coins --grade easy..medium -n 2 --shard 1/2",
        "board 'a b _' --goal 'b a _'",
        "board 'a b _' --goal 'b a _' -n 1",
        "board '[-a,b,0]' --goal '0,b,-a'",
        "board 'o o _ o' --rules pegs --pieces-left 1",
        "board --rules rush --metric step --moves 6 -n 1",
        "board --file 'my board.toml' --encoding utf-8",
        "board --list starts.txt --preset eight --example",
        "network --example --worked -n 1",
        "network --places 6 --routes 15",
        "network --grade easy..medium",
        "network --grade easy --places 6",
        "network --list roads.csv --cost minutes",
    ] {
        let first = run_in(folder, &format!("sheet {arguments} -o first.pdf --json"));
        assert_eq!(first.exit, 0, "{arguments}: {}", first.err);
        let command = first.json()["command"].as_str().unwrap().replacen("riddlekit ", "", 1);
        assert_eq!(run_in(folder, &command).exit, 0, "{command}");
        let [first, again] =
            ["first.pdf", "sheet.pdf"].map(|it| fs::read(folder.join(it)).unwrap());
        assert!(first == again, "{arguments} became {command}");
    }
}

#[test]
fn a_footer_that_wraps_is_still_one_command() {
    let mut request = Request::new(Puzzles::Numbers(Game::Krypto.into()));
    request.title = Some("i'i'".repeat(28));
    let sheet = Sheet::generate(&request, &Default::default()).unwrap();
    let footer = footer(&sheet);
    assert!(footer.contains('\n'));

    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run_in(folder.path(), &footer.replacen("riddlekit ", "", 1)).exit, 0);
    assert!(fs::read(folder.path().join("sheet.pdf")).unwrap() == sheet.pdf().unwrap());
}

#[cfg(unix)]
#[test]
fn a_shell_reads_a_footer_with_characters_that_the_font_lacks() {
    let (name, hands) = ("Jo's 数学\\.txt".repeat(6), "3 3 8 8\n");
    let mut request = Request::new(Puzzles::Numbers(Game::TwentyFour.into()));
    request.instructions = Some("One line.\nAnother.".into());
    let sheet =
        Sheet::from_lists(&request, &[List::new(&name, hands)], &Default::default()).unwrap();

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), hands).unwrap();
    let script = footer(&sheet).replacen("riddlekit", "\"$0\"", 1);
    let mut shell = Command::new("bash");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_riddlekit")]).current_dir(folder.path());
    assert!(shell.output().unwrap().status.success(), "{script}");
    assert!(fs::read(folder.path().join("sheet.pdf")).unwrap() == sheet.pdf().unwrap());
}

#[test]
fn a_pipe_gets_the_pdf_alone() {
    let output = command_in(Path::new("."), "sheet network").output().unwrap();
    assert!(output.stdout.starts_with(b"%PDF") && output.stdout.trim_ascii().ends_with(b"%%EOF"));
}

#[test]
fn a_list_may_be_saved_as_utf16() {
    let folder = tempfile::tempdir().unwrap();
    let text = "\u{FEFF}25\t50\t75\t100\t3\t6\t952\r\n\r\n";
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(folder.path().join("list.txt"), bytes).unwrap();
    let run =
        run_in(folder.path(), "sheet numbers --rules countdown --list list.txt -o a.pdf --json");
    assert_eq!(run.json()["versions"][0][0], "numbers:countdown:3,6,25,50,75,100=952");
}

#[test]
fn a_failure_leaves_the_old_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("list.txt"), "1 1 1 1\n3 3 8 8\n").unwrap();
    fs::write(folder.path().join("old.pdf"), "old").unwrap();
    for (arguments, exit, cause) in [
        ("--list list.txt --steps whole -o old.pdf", 2, "line 2: impossible"),
        ("--list list.txt -n 3 -o old.pdf", 2, "only one of"),
        ("--list list.txt -o list.txt", 2, "a sheet is a PDF"),
        ("--table 4 4 --seed 3 -o old.pdf", 2, "only one of"),
        ("--table -o old.pdf", 2, "needs a hand"),
        ("4 4 4 4 -o old.pdf", 2, "--table"),
        ("--table 4 4 --targets 1..1001 -o old.pdf", 2, "from 1 to 1000 targets"),
        ("--table 4 4 --targets 2..7 -o old.pdf", 2, "none of them can be made"),
        ("--title 数学 -o old.pdf", 2, "U+6570"),
        ("--grade expert -n 500 -o old.pdf", 2, "turned up: ask for fewer"),
        ("--rules countdown --timeout 0 -o old.pdf", 3, "time limit"),
    ] {
        let run = run_in(folder.path(), &format!("sheet numbers {arguments}"));
        assert!(run.exit == exit && run.err.contains(cause), "{arguments}: {}", run.err);
        assert_eq!(fs::read_to_string(folder.path().join("old.pdf")).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}

#[test]
fn the_default_count_has_room_for_every_grade_and_shrinks_to_a_small_deal() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("words.txt"), "send more money base ball games").unwrap();
    for (arguments, count) in [
        ("network --rising --example", "4 puzzles"),
        ("alphametic --words words.txt", "2 puzzles"),
        ("alphametic --words words.txt --rising", "2 puzzles"),
    ] {
        let run = run_in(folder.path(), &format!("sheet {arguments} --seed 1 -o sheet.pdf"));
        assert!(run.out.contains(count), "{arguments}: {}{}", run.out, run.err);
    }
}
