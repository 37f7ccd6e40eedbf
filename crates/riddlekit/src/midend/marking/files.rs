//! The two files of a marking, for every host.

use super::{Class, Paper};
use crate::InputError;
use crate::encoding::FileOptions;
use crate::midend::Context;
use crate::midend::options::TableDecoding;

const MOST_FILE_BYTES: usize = 32 << 20;

const WORKBOOKS: [&str; 3] = [".xlsx", ".xlsm", ".ods"];

pub fn read_paper(name: &str, context: &mut Context) -> Result<Paper, InputError> {
    let file = context.read(name, &FileOptions::default(), MOST_FILE_BYTES)?;
    Paper::read(&file.text, context.budget).map_err(|error| error.in_file(&file.label))
}

pub fn read_class<'a>(
    name: &str,
    decoding: &TableDecoding,
    paper: &'a Paper,
    context: &mut Context,
) -> Result<Class<'a>, InputError> {
    let options = FileOptions { formulas: true, ..decoding.options() };
    let file = context.read(name, &options, MOST_FILE_BYTES)?;
    let class = Class::read(paper, &file.text, context.budget);
    let mut class = class.map_err(|error| error.in_file(&file.label))?;
    class.has_formulas = WORKBOOKS.iter().any(|ending| name.to_lowercase().ends_with(ending));
    context.note_reading(Some(&file.label), class.reading());
    Ok(class)
}
