//! Enums whose values users choose by name.

/// Gives an enum `NAMES`, `name`, `Display` and `FromStr`, so that every host spells it alike.
#[doc(hidden)]
#[macro_export]
macro_rules! named {
    ($type:ident, $what:literal, $($variant:ident = $name:literal $(| $alias:literal)*),+ $(,)?) => {
        impl $type {
            /// The name of every value.
            pub const NAMES: &'static [&'static str] = &[$($name),+];

            /// This value's name, as on the command line and in JSON.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name),+
                }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::InputError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $(if text.eq_ignore_ascii_case($name) $(|| text.eq_ignore_ascii_case($alias))* {
                    return Ok(Self::$variant);
                })+
                Err($crate::InputError::unknown_name(text, $what, Self::NAMES))
            }
        }
    };
}

pub(crate) use named;

impl crate::InputError {
    /// The error for a text that is none of some names.
    #[doc(hidden)]
    pub fn unknown_name(text: &str, what: &str, names: &[&str]) -> Self {
        let (text, names) = (super::text::quoted(text), names.join(", "));
        Self::new(format!("{text} is not {what}: choose from {names}"))
    }
}
