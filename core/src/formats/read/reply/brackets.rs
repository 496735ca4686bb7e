//! Follows the brackets of an answer. Each must be closed, and each item of a list must have a number.

use arrayvec::ArrayVec;

/// An open bracket, and what has come since.
#[derive(Clone, Copy, Default)]
struct Group {
    is_square: bool,
    /// Whether any number stands directly inside it, and whether any stands inside it at all.
    has_own_numbers: bool,
    has_numbers: bool,
    has_commas: bool,
    /// A colon shows that it is an object or a remark, whose items may be anything.
    has_a_colon: bool,
    has_an_empty_item: bool,
    /// The same, for the item since the last comma.
    item_has_a_number: bool,
    item_has_text: bool,
}

#[derive(Default)]
pub struct Brackets {
    open: ArrayVec<Group, 16>,
    flaw: Option<&'static str>,
}

impl Brackets {
    pub fn is_outside(&self) -> bool {
        self.open.is_empty()
    }

    /// Whether an item of a list is about to start.
    pub fn is_at_an_item(&self) -> bool {
        self.open.last().is_some_and(|group| !group.item_has_a_number && !group.item_has_text)
    }

    pub fn add_number(&mut self) {
        if let Some(group) = self.open.last_mut() {
            *group = Group { has_own_numbers: true, has_numbers: true, item_has_a_number: true, ..*group };
        }
    }

    pub fn add_text(&mut self) {
        self.open.last_mut().into_iter().for_each(|group| group.item_has_text = true);
    }

    pub fn add_sign(&mut self, sign: u8) {
        match (sign, self.open.last_mut()) {
            (b'(' | b'[' | b'{', _) => {
                if self.open.try_push(Group { is_square: sign == b'[', ..Group::default() }).is_err() {
                    self.flaw = Some("too many brackets");
                }
            }
            (b')' | b']' | b'}', Some(_)) => self.close(),
            (b']', None) => self.flaw = Some("a bracket that was never opened"),
            (b',', Some(group)) => {
                group.has_an_empty_item |= !group.item_has_a_number;
                *group = Group { has_commas: true, item_has_a_number: false, item_has_text: false, ..*group };
            }
            (b':', Some(group)) => group.has_a_colon = true,
            (b' ' | b'\t' | b'\n', _) => {}
            _ => self.add_text(),
        }
    }

    fn close(&mut self) {
        let Some(group) = self.open.pop() else { return };
        let ends_with_text = group.has_commas && group.item_has_text && !group.item_has_a_number;
        let is_a_list = (group.has_own_numbers || group.has_numbers && group.is_square) && !group.has_a_colon;
        if is_a_list && (group.has_an_empty_item || ends_with_text) {
            self.flaw = Some("a list with an item that is no number");
        }
        if let Some(outer) = self.open.last_mut() {
            outer.has_numbers |= group.has_numbers;
            outer.item_has_a_number |= group.has_numbers;
            outer.item_has_text = true;
        }
    }

    /// What is wrong, once the text has ended.
    pub fn flaw(&self) -> Option<&'static str> {
        let is_cut_off = self.open.iter().any(|group| group.has_numbers);
        self.flaw.or(is_cut_off.then_some("a bracket that is never closed"))
    }
}
