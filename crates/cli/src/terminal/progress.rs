//! Signs of life once the work has proved long: a bar on a terminal, and a note if no end is in sight.

use std::io::{IsTerminal, stderr};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use riddlekit::Budget;

use super::output;

const QUIET_FOR: Duration = Duration::from_millis(400);

const NOTE_AFTER: Duration = Duration::from_secs(2);

/// The stage that is getting nowhere.
#[derive(Default)]
enum Slow {
    #[default]
    None,
    Since(&'static str, Instant),
    Noted,
}

#[derive(Clone)]
pub struct Progress {
    started: Instant,
    bar: Arc<OnceLock<ProgressBar>>,
    slow: Arc<Mutex<Slow>>,
    visible: bool,
}

impl Progress {
    pub fn new(wanted: bool) -> Self {
        let visible = wanted && stderr().is_terminal();
        Self { started: Instant::now(), bar: Arc::default(), slow: Arc::default(), visible }
    }

    /// The budget, reporting to this bar.
    pub fn watch(&self, budget: Budget) -> Budget {
        let progress = self.clone();
        budget.with_progress(move |now| {
            progress.show(now.stage, now.done, Some(now.total));
            progress.note_if_endless(now.stage, now.done, now.total);
        })
    }

    /// Says once, terminal or not, that a stage has run for a while and has hardly begun.
    fn note_if_endless(&self, stage: &'static str, done: u64, total: u64) {
        if done >= total / 1000 || self.started.elapsed() < QUIET_FOR {
            return;
        }
        let Ok(mut slow) = self.slow.try_lock() else { return };
        match *slow {
            Slow::Noted => {}
            Slow::Since(known, since) if known == stage && done > 0 => {
                if since.elapsed() > NOTE_AFTER {
                    *slow = Slow::Noted;
                    let (done, total) = (output::grouped(done), output::grouped(total));
                    self.aside(|| {
                        output::note(format_args!(
                            "still {stage}, at {done} of {total}; Ctrl-C or --timeout stops it"
                        ))
                    });
                }
            }
            _ => *slow = Slow::Since(stage, Instant::now()),
        }
    }

    /// Shows how far a stage has come, or only that it is going on if its total is unknown.
    pub fn show(&self, stage: &str, done: u64, total: Option<u64>) {
        if !self.visible || self.started.elapsed() < QUIET_FOR {
            return;
        }
        let bar = self.bar.get_or_init(|| {
            let template = match total {
                Some(_) => "{spinner} {msg:18} {bar:30} {percent:>3}% {elapsed}",
                None => "{spinner} {msg:18} {elapsed}",
            };
            let style = ProgressStyle::with_template(template).expect("the template is valid");
            let bar = ProgressBar::new(0).with_style(style).with_elapsed(self.started.elapsed());
            bar.enable_steady_tick(Duration::from_millis(120));
            bar
        });
        bar.update(|state| {
            state.set_len(total.unwrap_or(done));
            state.set_pos(done);
        });
        if bar.message() != stage {
            bar.set_message(stage.to_owned());
        }
    }

    /// Runs something that writes to the terminal, with the bar out of its way.
    pub fn aside(&self, write: impl FnOnce()) {
        match self.bar.get() {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    pub fn clear(&self) {
        if let Some(bar) = self.bar.get() {
            bar.finish_and_clear();
        }
    }
}
