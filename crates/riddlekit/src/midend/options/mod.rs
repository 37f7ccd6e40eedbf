//! Options, described once for every host.
//!
//! [`options!`](crate::options) declares a struct of options. A host reads its [`Description`] to
//! offer flags, keywords or fields, puts what the user gave into [`Settings`], and gets the struct
//! back from [`Options::read`]. What was not given is `None`, and so differs from the default.

mod given;
mod setting;
mod settings;
mod shared;
mod spelling;

pub use self::given::Given;
pub use self::setting::{Field, FileName, Json, Lines, OutputName, Setting, Shape, Typed};
pub use self::settings::Settings;
pub use self::shared::{Decoding, Hints, MixedOrder, Order, Part, TableDecoding, Wanted};
pub use self::spelling::{Phrase, flag, shell_quoted};
use crate::InputError;

/// A struct that [`options!`](crate::options) has declared.
pub trait Options: Sized + Send + Sync + 'static {
    fn describe(description: &mut Description);

    /// Reads the values, and refuses options that cannot go together.
    fn read(settings: &Settings) -> Result<Self, InputError>;

    fn description() -> Description {
        let mut description = Description::default();
        Self::describe(&mut description);
        description
    }
}

impl Options for () {
    fn describe(_: &mut Description) {}

    fn read(_: &Settings) -> Result<Self, InputError> {
        Ok(())
    }
}

impl<First: Options, Second: Options> Options for (First, Second) {
    fn describe(description: &mut Description) {
        First::describe(description);
        Second::describe(description);
    }

    fn read(settings: &Settings) -> Result<Self, InputError> {
        Ok((First::read(settings)?, Second::read(settings)?))
    }
}

/// All the options of a verb.
#[derive(Clone, Debug, Default)]
pub struct Description {
    pub options: Vec<Declared>,
    /// Groups of options, of which only one may be given.
    pub conflicts: Vec<&'static [&'static str]>,
}

impl Description {
    /// Adds an option, unless another part of the verb has brought it in already.
    pub fn add(&mut self, option: Declared) {
        if self.options.iter().all(|known| known.name != option.name) {
            self.options.push(option);
        }
    }

    /// The option with this name or alias.
    pub fn find(&self, name: &str) -> Option<&Declared> {
        let named = self.options.iter().find(|option| option.name == name);
        named.or_else(|| self.options.iter().find(|option| option.aliases.contains(&name)))
    }

    /// The option that holds the puzzle itself, and has no name on a command line.
    pub fn positional(&self) -> Option<&Declared> {
        self.options.iter().find(|option| option.place == Place::Positional)
    }

    fn are_in_conflict(&self, first: &str, second: &str) -> bool {
        self.conflicts.iter().any(|group| group.contains(&first) && group.contains(&second))
    }
}

/// Where a user writes an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// By its name, and as a column of a row.
    Anywhere,
    /// The same, but with no name on a command line.
    Positional,
    /// Not as a column: a set's own column of that name would mean something else.
    Command,
    /// Only as a column.
    Row,
}

/// One option.
#[derive(Clone, Debug)]
pub struct Declared {
    /// With `_` between its words.
    pub name: &'static str,
    pub help: &'static str,
    /// What stands for the value in the help, such as `FILE`.
    pub value_name: &'static str,
    pub shape: Shape,
    /// The names that it takes, if it is a choice.
    pub choices: &'static [&'static str],
    pub short: Option<char>,
    pub aliases: &'static [&'static str],
    pub place: Place,
}

impl Declared {
    pub fn new<T: Setting>(name: &'static str, help: &'static str) -> Self {
        Self {
            name,
            help: help.trim_start(),
            value_name: T::VALUE_NAME,
            shape: T::SHAPE,
            choices: T::CHOICES,
            short: None,
            aliases: &[],
            place: Place::Anywhere,
        }
    }

    pub fn value(self, value_name: &'static str) -> Self {
        Self { value_name, ..self }
    }

    pub fn short(self, short: char) -> Self {
        Self { short: Some(short), ..self }
    }

    pub fn aliases(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    pub fn place(self, place: Place) -> Self {
        Self { place, ..self }
    }
}

/// The name of an option whose field may be a raw identifier, such as `r#use`.
pub const fn name_of(field: &'static str) -> &'static str {
    match field.as_bytes() {
        [b'r', b'#', ..] => field.split_at(2).1,
        _ => field,
    }
}

/// Declares structs of options. A field's comment is its help, `#[option(…)]` calls the methods of
/// [`Declared`], and `..name: Type` takes in the options of another struct.
#[doc(hidden)]
#[macro_export]
macro_rules! options {
    ($(
        $(#[doc = $doc:literal])*
        pub struct $name:ident {
            $(
                $(#[doc = $help:literal])+
                $(#[option($($method:ident = $argument:expr),+)])?
                $field:ident: $type:ty,
            )*
            $(..$part:ident: $part_type:ty,)*
        }
        $(only one of $group:tt;)*
    )+) => {$(
        $(#[doc = $doc])*
        #[derive(Clone, Debug, Default)]
        pub struct $name {
            $($(#[doc = $help])+ pub $field: $type,)*
            $(pub $part: $part_type,)*
        }

        #[allow(unused_imports, unused_variables)]
        const _: () = {
            use $crate::midend::options::{
                Declared, Description, Field, Options, Place, Settings, name_of,
            };

            impl Options for $name {
                fn describe(description: &mut Description) {
                    $(description.add(
                        Declared::new::<<$type as Field>::Value>(
                            name_of(stringify!($field)),
                            concat!($($help),+),
                        )$($(.$method($argument))+)?
                    );)*
                    $(<$part_type as Options>::describe(description);)*
                    $(description.conflicts.push(&$group);)*
                }

                fn read(settings: &Settings) -> Result<Self, $crate::InputError> {
                    $(settings.require_one_at_most(&$group)?;)*
                    Ok(Self {
                        $($field: Field::new(settings.read(const { name_of(stringify!($field)) })?),)*
                        $($part: Options::read(settings)?,)*
                    })
                }
            }
        };
    )+};
}
