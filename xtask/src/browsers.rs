//! The browsers that the page is tested in.

use std::env;
use std::path::PathBuf;

use crate::shell::{Outcome, can_install, require};

pub fn chromium() -> Outcome<PathBuf> {
    let names = ["chromium", "chromium-browser", "google-chrome"];
    program("CHROMIUM", &names, "chromium fonts-dejavu-core")
}

pub fn firefox() -> Outcome<PathBuf> {
    program("FIREFOX", &["firefox-esr", "firefox"], "firefox-esr")
}

/// The driver of WebKitGTK. That browser needs a screen, which `xvfb-run` gives it.
pub fn webkit_driver() -> Outcome<PathBuf> {
    let packages = "webkit2gtk-driver xvfb xauth";
    let driver = program("WEBKIT_DRIVER", &["WebKitWebDriver"], packages)?;
    require(&["xvfb-run"], packages)?;
    require(&["xauth"], packages)?;
    Ok(driver)
}

/// A browser that xtask has no way to install is named and skipped, except in CI.
pub fn or_skip(name: &str, found: Outcome<PathBuf>) -> Outcome<Option<PathBuf>> {
    match found {
        Err(error) if !can_install() && env::var_os("CI").is_none() => {
            eprintln!("Skipped the tests in {name}: {error}");
            Ok(None)
        }
        found => found.map(Some),
    }
}

fn program(variable: &str, names: &[&str], packages: &str) -> Outcome<PathBuf> {
    if let Some(path) = env::var_os(variable) {
        return Ok(path.into());
    }
    require(names, packages)
        .map_err(|error| format!("{error}, or set {variable} to the program's path").into())
}
