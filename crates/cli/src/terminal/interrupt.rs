//! Ctrl-C. During a search it asks the search to stop, so that what was found can be printed. At
//! any other time there is nothing to save, and it ends the program as usual.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::SIGINT;
use signal_hook::flag;

static PRESSED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static ENDS_PROGRAM: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));

pub fn install() {
    // Where no handler can be set, Ctrl-C keeps its usual meaning.
    let _ = flag::register_conditional_default(SIGINT, ENDS_PROGRAM.clone())
        .and_then(|_| flag::register(SIGINT, PRESSED.clone()));
}

pub fn was_pressed() -> bool {
    PRESSED.load(Relaxed)
}

/// Runs a search that Ctrl-C stops. What a stopped search found is then printed whole, even if the
/// signal comes twice, as it does from `timeout`.
pub fn stoppable<T>(search: impl FnOnce() -> T) -> T {
    ENDS_PROGRAM.store(false, Relaxed);
    let result = search();
    ENDS_PROGRAM.store(!was_pressed(), Relaxed);
    result
}
