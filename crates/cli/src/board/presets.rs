//! `riddlekit board presets`.

use clap::Args;
use riddlekit::board::Preset;

use super::puzzle::parse_size;
use crate::args::{Common, choice};
use crate::failure::Failure;
use crate::job::Exit;
use crate::json;
use crate::output::{self, STRONG};

pub const EXAMPLES: &str = "\
Examples:
  riddlekit board presets
  riddlekit board presets triangle > my-puzzle.toml";

#[derive(Args)]
pub struct Presets {
    /// Print this one as a puzzle file
    #[arg(value_parser = choice::<Preset>(Preset::NAMES))]
    name: Option<Preset>,
    /// For coins and toads, the pieces on each side: N, or LEFT,RIGHT
    #[arg(long, value_name = "N", value_parser = parse_size, requires = "name")]
    size: Option<(usize, usize)>,
}

impl Presets {
    pub fn run(&self, common: &Common) -> Result<Exit, Failure> {
        let all = Preset::NAMES.iter().filter_map(|name| name.parse::<Preset>().ok());
        let chosen = all.filter(|&preset| self.name.is_none_or(|name| name == preset));
        let files: Vec<_> = chosen
            .map(|preset| preset.toml(self.size).map(|file| (preset, file)))
            .collect::<Result<_, _>>()?;
        output::print(|out| match (common.json, self.name) {
            (true, _) => json::line(out, |object| {
                object.objects("presets", &files, |object, (preset, file)| {
                    object.field("name", preset.name())?;
                    object.field("about", preset.about())?;
                    object.field("file", file)
                })
            }),
            (_, Some(_)) => out.write_all(files[0].1.as_bytes()),
            _ => files.iter().try_for_each(|(preset, _)| {
                writeln!(out, "{STRONG}{:10}{STRONG:#}{}", preset.name(), preset.about())
            }),
        })?;
        Ok(Exit::Done)
    }
}
