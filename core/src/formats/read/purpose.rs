//! Every way in which reading a puzzle differs from reading answers.

/// What a text is read for.
#[derive(Clone, Copy)]
pub struct Purpose {
    /// A list that repeats a column, leaves the board or is empty is a wrong board. Otherwise it is refused, since it
    /// is most likely in some other format.
    pub takes_wrong_boards: bool,
    /// `2413` is a column for each digit. Otherwise it is a size.
    pub takes_packed_digits: bool,
    /// In a grid with no known queen, the mark that stands n times is the queen. Otherwise `x` and `#` are blocked.
    pub takes_any_mark_as_queen: bool,
    /// The text may have many boards, so `tables` cuts those that share lines and `surroundings` watches the text
    /// between them. Otherwise `claims` compares the prose with the one board.
    pub takes_many_boards: bool,
}

impl Purpose {
    pub const PUZZLE: Self = Self {
        takes_wrong_boards: false,
        takes_packed_digits: false,
        takes_any_mark_as_queen: false,
        takes_many_boards: false,
    };
    pub const ANSWERS: Self = Self {
        takes_wrong_boards: true,
        takes_packed_digits: true,
        takes_any_mark_as_queen: true,
        takes_many_boards: true,
    };
}
