//! A backstop for work that cannot ask the budget: waiting for input, unzipping, sorting and laying
//! out pages. It suits only work that has nothing to print until it is done.

use std::io::{IsTerminal, stderr};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::common::Common;
use crate::terminal::failure::Failure;
use crate::terminal::output;

const POLL: Duration = Duration::from_millis(50);

/// How long the work has to stop by itself.
const PATIENCE: Duration = Duration::from_millis(500);

/// Until it is dropped, it ends the program soon after the time limit or Ctrl-C.
pub struct Watchdog(Option<(Sender<()>, JoinHandle<()>)>);

impl Watchdog {
    pub fn start(common: &Common) -> Self {
        let ((sender, dropped), as_json) = (mpsc::channel(), common.json);
        let stop = common.whole_run_stop();
        let watch = move || {
            while is_at_work(&dropped, POLL) {
                if let Some(limit) = stop().filter(|_| is_at_work(&dropped, PATIENCE)) {
                    if stderr().is_terminal() {
                        // A progress bar may be on this line.
                        output::tell("");
                    }
                    std::process::exit(Failure::Stopped(limit).report(as_json) as i32);
                }
            }
        };
        Self(thread::Builder::new().spawn(watch).ok().map(|thread| (sender, thread)))
    }
}

fn is_at_work(dropped: &Receiver<()>, after: Duration) -> bool {
    dropped.recv_timeout(after) == Err(RecvTimeoutError::Timeout)
}

impl Drop for Watchdog {
    /// If the program is being ended, this waits for that, so that no second result is printed.
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.0.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}
