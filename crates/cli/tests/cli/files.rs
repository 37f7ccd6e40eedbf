//! An earlier output file stays whole, whatever stops the writing of the next.

use std::fs;
use std::time::Duration;

use crate::{feed, run_on, spawn, spawn_after};

const EARLIER: &str = "the earlier file";

/// Every command that writes a file, up to the file's name.
const WRITERS: [&str; 9] = [
    "numbers generate -n 20 -o",
    "alphametic generate -n 5 -o",
    "board generate --preset eight --moves 9 -n 20 -o",
    "network generate -n 5 -o",
    "board solve --preset coins --svg",
    "network solve - --svg",
    "sheet numbers -n 1 -o",
    "sheet alphametic -n 1 -o",
    "sheet network -n 1 -o",
];

const ROUTES: &str = "A B 1\nB C 2\nC D 3\nD E 4";

#[test]
fn a_full_disk_leaves_the_earlier_file_and_no_other() {
    for command in WRITERS {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out");
        fs::write(&path, EARLIER).unwrap();
        let child = spawn_after("ulimit -f 1", &format!("{command} '{}'", path.display()));
        let run = feed(child, ROUTES.as_bytes());
        assert!(run.exit == 2 && run.err.contains("cannot write"), "{command}: {}", run.err);
        assert_eq!(fs::read_to_string(&path).unwrap(), EARLIER);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}

#[test]
fn a_full_device_is_an_error() {
    for command in WRITERS {
        let run = run_on(&format!("{command} /dev/full"), ROUTES);
        assert!(run.exit == 2 && run.err.contains("cannot write"), "{command}: {}", run.err);
    }
    let run = feed(spawn_after("exec >/dev/full", "3 3 8 8"), b"");
    assert!(run.exit == 2 && run.err.contains("cannot write the output"), "{}", run.err);
}

#[test]
fn a_kill_in_the_middle_of_writing_leaves_the_earlier_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("set.jsonl");
    fs::write(&path, EARLIER).unwrap();
    let mut child = spawn(&format!("numbers generate --rules countdown -o '{}'", path.display()));
    let is_long = |file: fs::DirEntry| file.metadata().unwrap().len() > EARLIER.len() as u64;
    while !fs::read_dir(&folder).unwrap().flatten().any(is_long) {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(10));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), EARLIER);
}

#[test]
fn no_output_replaces_an_input() {
    let folder = tempfile::tempdir().unwrap();
    let inputs =
        [("r.csv", "A,B,1\n"), ("words.txt", "send more money\n"), ("list.pdf", "3 3 8 8\n")];
    inputs.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    std::os::unix::fs::symlink("r.csv", folder.path().join("link.svg")).unwrap();
    for arguments in [
        "network solve r.csv --svg ./r.csv",
        "network solve r.csv --svg link.svg",
        "alphametic generate --words words.txt -o words.txt",
        "sheet numbers --list list.pdf -o list.pdf",
    ] {
        let run = crate::finish(crate::command(arguments).current_dir(&folder).spawn().unwrap());
        assert_eq!(run.exit, 2, "{arguments}");
    }
    for (name, text) in inputs {
        assert_eq!(std::fs::read_to_string(folder.path().join(name)).unwrap(), text);
    }
}
