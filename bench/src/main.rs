//! Times riddlekit beside its peers, on one thread: `cargo run --release [JOB…]`.
//!
//! Each side of a job runs in a process of its own, so that its peak memory is its own. The two take
//! turns, and the figures are medians. No time is reported unless the answers agree.

mod alphametic;
mod board;
mod network;
mod numbers;

use std::process::{Command, ExitCode};
use std::time::Instant;

/// One piece of work, done by both sides. Each gives an answer that the other's must equal.
pub struct Job {
    name: &'static str,
    peer_name: &'static str,
    ours: fn() -> u64,
    peer: Peer,
    rounds: usize,
    /// A job that needs Python, or more memory than many machines have, runs only when it is named.
    by_default: bool,
}

pub enum Peer {
    Crate(fn() -> u64),
    /// Both sides first work once untimed, which makes their input.
    WarmCrate(fn() -> u64),
    /// A script that takes the job's name, and prints what [`measure`] does.
    Python(&'static str),
}

fn jobs() -> impl Iterator<Item = &'static Job> {
    numbers::JOBS.iter().chain(alphametic::JOBS).chain(board::JOBS).chain(network::JOBS)
}

struct Sample {
    answer: u64,
    seconds: f64,
    /// 0 where the system does not tell.
    megabytes: f64,
}

fn main() -> ExitCode {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let find = |name: &str| jobs().find(|job| job.name == name);
    if let [side, name] = &words[..]
        && let ("--ours" | "--peer", Some(job)) = (side.as_str(), find(name))
    {
        match job.peer {
            Peer::Python(_) | Peer::WarmCrate(_) if side == "--ours" => measure(job.ours, true),
            _ if side == "--ours" => measure(job.ours, false),
            Peer::Crate(work) => measure(work, false),
            Peer::WarmCrate(work) => measure(work, true),
            Peer::Python(script) => return python(script, job.name),
        }
        return ExitCode::SUCCESS;
    }
    if let Some(unknown) = words.iter().find(|name| find(name).is_none()) {
        let names: Vec<_> = jobs().map(|job| job.name).collect();
        eprintln!("there is no job `{unknown}`: choose from {}", names.join(", "));
        return ExitCode::from(2);
    }
    println!("| Job | Peer | riddlekit | Peer's | Speed-up |\n|---|---|---|---|---|");
    let chosen = |job: &&Job| {
        if words.is_empty() { job.by_default } else { words.iter().any(|name| name == job.name) }
    };
    jobs().filter(chosen).for_each(compare);
    ExitCode::SUCCESS
}

fn python(script: &str, job: &str) -> ExitCode {
    let script = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(script);
    let status = Command::new("python3").arg(script).arg(job).status();
    if status.is_ok_and(|status| status.success()) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// A script does not time its start-up, and against one the work is first done once untimed.
fn measure(work: fn() -> u64, warm: bool) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread();
    pool.build_global().expect("there is no pool yet");
    if warm {
        work();
    }
    let start = Instant::now();
    let answer = work();
    let seconds = start.elapsed().as_secs_f64();
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
    println!("{answer} {seconds} {}", peak.unwrap_or("0"));
}

fn sample(side: &str, job: &Job) -> Sample {
    let program = std::env::current_exe().expect("the benchmark can find itself");
    let output =
        Command::new(program).args([side, job.name]).output().expect("a side can be started");
    let text = String::from_utf8_lossy(&output.stdout);
    let parsed = || {
        let mut fields = text.lines().last()?.split(' ');
        let (answer, seconds) = (fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
        Some(Sample { answer, seconds, megabytes: fields.next()?.parse::<f64>().ok()? / 1024.0 })
    };
    parsed().unwrap_or_else(|| {
        panic!("{} {side} failed: {}", job.name, String::from_utf8_lossy(&output.stderr))
    })
}

fn compare(job: &Job) {
    let pairs: Vec<_> =
        (0..job.rounds).map(|_| (sample("--ours", job), sample("--peer", job))).collect();
    assert!(
        pairs.iter().all(|(ours, peer)| ours.answer == peer.answer),
        "{}: the answers differ",
        job.name
    );
    let median = |figure: fn(&(Sample, Sample)) -> f64| {
        let mut figures: Vec<f64> = pairs.iter().map(figure).collect();
        figures.sort_by(f64::total_cmp);
        figures[figures.len() / 2]
    };
    println!(
        "| {} | {} | {:.5} s, {:.0} MB | {:.5} s, {:.0} MB | {:.1}× |",
        job.name,
        job.peer_name,
        median(|(ours, _)| ours.seconds),
        median(|(ours, _)| ours.megabytes),
        median(|(_, peer)| peer.seconds),
        median(|(_, peer)| peer.megabytes),
        median(|(ours, peer)| peer.seconds / ours.seconds),
    );
}
