//! The one error type. It holds its sentence inline, so making one never allocates.

use arrayvec::ArrayString;
use std::collections::TryReserveError;
use std::fmt::{self, Write};

/// Why a call failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The puzzle has no solution, or the checked board is none.
    NoSolution,
    /// An argument, a setting or a text is wrong.
    InvalidArgument,
    /// The question is past a documented limit.
    TooLarge,
    /// An allocation failed.
    OutOfMemory,
    /// The progress callback asked to stop.
    Cancelled,
    /// A bug in this library.
    Internal,
    /// The question needs a puzzle with one solution, but this one has more.
    SeveralSolutions,
    /// The call ran for longer than its timeout.
    TimedOut,
    /// A bounded search found nothing, which proves nothing.
    GaveUp,
}

/// A kind of failure, and a sentence that names its cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: ArrayString<{ Error::MAX_MESSAGE }>,
}

impl Error {
    /// The most bytes of a message.
    pub const MAX_MESSAGE: usize = 255;

    /// An error of a front end's own.
    #[cold]
    #[doc(hidden)]
    pub fn new(kind: ErrorKind, sentence: fmt::Arguments) -> Self {
        let mut message = Shortened(ArrayString::new());
        // It fails only once the message is full.
        let _ = message.write_fmt(sentence);
        Self { kind, message: message.0 }
    }

    /// The error of a failed allocation.
    #[doc(hidden)]
    pub fn out_of_memory() -> Self {
        Halt::OutOfMemory.into()
    }

    /// The error of a call that its progress callback ended.
    #[doc(hidden)]
    pub fn cancelled() -> Self {
        Halt::Cancelled.into()
    }

    /// The error of a call that panicked.
    #[doc(hidden)]
    pub fn panicked() -> Self {
        Halt::Panicked.into()
    }

    pub(crate) fn at_line(self, line: usize) -> Self {
        Self::new(self.kind, format_args!("line {line}: {self}"))
    }

    pub(crate) fn with_hint(self, hint: &str) -> Self {
        Self::new(self.kind, format_args!("{self} ({hint})"))
    }

    /// The kind of failure.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The sentence that names the cause.
    pub fn message(&self) -> &str {
        &self.message
    }
}

/// Keeps as much of a sentence as fits, and shows with an ellipsis that the end is lost.
struct Shortened(ArrayString<{ Error::MAX_MESSAGE }>);

impl Write for Shortened {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        if piece.chars().all(|letter| self.0.try_push(letter).is_ok()) {
            return Ok(());
        }
        while self.0.try_push_str("...").is_err() {
            self.0.pop();
        }
        Err(fmt::Error)
    }
}

/// Prints a number with its noun, as `1 row` or `2 rows`.
pub(crate) struct Counted(pub usize, pub &'static str);

impl fmt::Display for Counted {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {}{}", self.0, self.1, if self.0 == 1 { "" } else { "s" })
    }
}

/// `error!(TooLarge, "n is {n}")` makes an [`Error`].
macro_rules! error {
    ($kind:ident, $($sentence:tt)*) => {
        $crate::error::Error::new($crate::error::ErrorKind::$kind, format_args!($($sentence)*))
    };
}
pub(crate) use error;

/// `ensure!(n <= 32, TooLarge, "n is {n}")` returns that error unless the condition holds.
macro_rules! ensure {
    ($holds:expr, $($error:tt)*) => {
        if !$holds {
            return Err($crate::error::error!($($error)*));
        }
    };
}
pub(crate) use ensure;

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Why a search stopped early. It is much smaller than an [`Error`], so the hot paths return it instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// The task does not fit the kernel's bounds. Its caller splits it.
    TooBig,
    OutOfMemory,
    Cancelled,
    /// A helper thread panicked.
    Panicked,
    /// A counter could wrap.
    Overflow,
}

impl From<TryReserveError> for Halt {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        Halt::OutOfMemory.into()
    }
}

impl From<Halt> for Error {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::OutOfMemory => error!(OutOfMemory, "there is not enough memory"),
            Halt::Cancelled => error!(Cancelled, "the progress callback cancelled the search"),
            Halt::Overflow => {
                error!(TooLarge, "a counter of the count by colour could overflow; use the split ring-1")
            }
            Halt::TooBig | Halt::Panicked => error!(Internal, "a bug in libnqueens stopped the call"),
        }
    }
}
