//! The pages of the sheet that `riddlekit sheet` makes.

use riddlekit::midend::options::{Description, Options, Settings};
use riddlekit::midend::{Context, Error};
use riddlekit::{InputError, views};
use riddlekit_sheet::{Deal, Request, Sheet, SheetSpec, is_in_font};

/// More would keep the browser busy for seconds while it draws them.
const MOST_PUZZLES: usize = 120;

views! {
    pub struct Pages {
        /// As SVG. The keys come last.
        pub pages: Vec<String>,
        pub key_pages: usize,
    }
}

pub fn describe<D: Deal>() -> Description {
    <(SheetSpec, D)>::description()
}

pub fn sheet<D: Deal>(settings: &Settings, context: &mut Context) -> Result<Pages, Error> {
    let (request, _) = Request::read::<D>(settings, 0, context)?;
    for (option, text) in [("title", &request.title), ("instructions", &request.instructions)] {
        let mut symbols = text.iter().flat_map(|text| text.lines()).flat_map(str::chars);
        if let Some(odd) = symbols.find(|&symbol| !is_in_font(symbol)) {
            let message =
                format!("a sheet has only Latin, Greek and Cyrillic letters, and not {odd}");
            return Err(InputError::new(message).about(option).into());
        }
    }
    if request.count.saturating_mul(request.versions) > MOST_PUZZLES {
        let message =
            format!("the page prints up to {MOST_PUZZLES} puzzles, and the riddlekit command more");
        return Err(InputError::new(message).into());
    }
    match Sheet::generate(&request, context.budget) {
        Ok(sheet) => Ok(Pages { pages: sheet.svg_pages(), key_pages: sheet.key_pages() }),
        Err(riddlekit_sheet::Error::Stopped(limit)) => Err(limit.into()),
        Err(riddlekit_sheet::Error::Input(error)) => Err(error.into()),
        Err(other) => Err(InputError::new(other.to_string()).into()),
    }
}
