//! The three functions that JavaScript calls, and the one that it provides. It fills and reads
//! buffers that Rust owns.

#![allow(unsafe_code, reason = "these need fixed names, which no other symbol has")]

use std::cell::RefCell;

use riddlekit::Progress;

#[cfg(target_arch = "wasm32")]
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// The page only reads the name of the stage, and only during the call.
    safe fn riddlekit_progress(stage: *const u8, stage_bytes: usize, done: f64, total: f64);
}

/// Outside a page, as in the tests, there is nobody to tell.
#[cfg(not(target_arch = "wasm32"))]
fn riddlekit_progress(_: *const u8, _: usize, _: f64, _: f64) {}

/// Tells the page how far a request has come.
pub fn report(Progress { stage, done, total, .. }: Progress) {
    riddlekit_progress(stage.as_ptr(), stage.len(), done as f64, total as f64);
}

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes room for a request and its file, and gives the address.
#[unsafe(no_mangle)]
extern "C" fn riddlekit_reserve(bytes: usize) -> *mut u8 {
    BUFFER.set(vec![0; bytes]);
    BUFFER.with_borrow_mut(Vec::as_mut_ptr)
}

/// Puts the reply in place of the request, which is the first `bytes` of the room. Gives its length.
#[unsafe(no_mangle)]
extern "C" fn riddlekit_respond(bytes: usize) -> usize {
    let input = BUFFER.take();
    let (request, file) = input.split_at(bytes);
    BUFFER.set(crate::respond(request, file).into_bytes());
    BUFFER.with_borrow(Vec::len)
}

/// The address of the reply.
#[unsafe(no_mangle)]
extern "C" fn riddlekit_reply() -> *const u8 {
    BUFFER.with_borrow(|buffer| buffer.as_ptr())
}
