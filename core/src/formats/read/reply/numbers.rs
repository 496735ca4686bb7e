//! Step 4: makes a board of an answer's numbers. What stands between them must be as regular as the form itself, so that
//! neither two lists nor a stray number pass for one board.

use super::tokens::{Gap, Label, Number, Order, Tokens};
use super::{Answer, Expected, unreadable};
use crate::error::{Counted, Error, error};
use crate::formats::read::guess::{Form, Reading};
use crate::memory::collect;
use crate::puzzle::{Notation, Puzzle, Square};

/// The queens as the answer gives them.
struct Queens {
    form: Form,
    /// A row and a column for each. In a list, the row is the item's place, counted from 0.
    squares: Vec<[u32; 2]>,
    /// Whether the two numbers may be the other way round.
    may_be_transposed: bool,
    /// Whether nothing but the form stands between them.
    is_regular: bool,
}

pub fn answer(mut tokens: Tokens, expected: Expected) -> Result<Answer, Error> {
    let size = tokens.size.map(|size| size as usize);
    if tokens.rows_of_marks > 0 {
        return Err(unreadable!("has a row with a queen, but no whole grid"));
    } else if let Some(cause) = tokens.doubt.or(tokens.flaw) {
        return Err(unreadable!("has {cause}"));
    } else if let Some((said, n)) = size.zip(expected.n).filter(|(said, n)| said != n) {
        return Err(unreadable!("gives the size as {said}, but the puzzle has n = {n}"));
    } else if tokens.has_a_claim {
        let beside = || unreadable!("has numbers beside its claim of no solution");
        return if tokens.numbers.is_empty() { Ok(Answer::NoSolution) } else { Err(beside()) };
    }
    let n = expected.n.or(size);
    unpack(&mut tokens, n)?;
    drop_ordinals(&mut tokens.numbers, tokens.order);
    let Tokens { numbers, order, .. } = &tokens;
    let count = numbers.len();
    let is_chess = numbers.iter().any(|number| matches!(number.label, Label::File(_)));
    let found = Counted(count, "number");
    let no_board = || match n {
        Some(n) => unreadable!(
            "has {found}, but no board; it needs a list of {}, as many pairs, or a matrix",
            Counted(n, "column")
        ),
        None => unreadable!("has {found}, but no board"),
    };
    let queens =
        if is_chess { chess(numbers)? } else { by_shape(numbers, *order, n)?.ok_or_else(no_board)? };
    let found = if queens.form == Form::Matrix { count.isqrt() } else { queens.squares.len() };
    let n = n.unwrap_or(found);
    // Too few or too many are surely wrong only if there is nothing else that they could be.
    let may_be_another_form = count == n || found > n && (found > n + 1 || numbers[0].value as usize == n);
    if found != n && (found < 2 || tokens.has_words || !queens.is_regular || may_be_another_form) {
        return Err(no_board());
    }
    let notation = if is_chess { Notation::Chess } else { queens.notation(tokens.base, expected, n)? };
    let transposed = queens.may_be_transposed.then(|| queens.reading(n, notation, true)).transpose()?;
    let only_transposed = queens.form == Form::Columns && order.lists_rows;
    Ok(match transposed {
        Some(transposed) if only_transposed => Answer::Board(transposed, None),
        _ => Answer::Board(queens.reading(n, notation, false)?, transposed),
    })
}

/// Makes a number of each digit, if the only number is the likes of `2413`.
fn unpack(tokens: &mut Tokens, n: Option<usize>) -> Result<(), Error> {
    let length = tokens.packed.len();
    let is_a_board = n.is_none_or(|n| length == n && n <= 10 || Some(length) == n.checked_mul(n));
    if let [first] = tokens.numbers[..]
        && length > 0
        && is_a_board
    {
        let digit = |&digit: &u8| Number { value: digit.into(), label: Label::None, gap: Gap::default() };
        tokens.numbers = collect(tokens.packed.iter().map(digit))?;
        tokens.numbers[0].label = first.label;
    }
    Ok(())
}

/// Drops the numbers that only count the queens: the ordinals, or the first column of a table with three.
fn drop_ordinals(numbers: &mut Vec<Number>, order: Order) {
    let starts_a_line = |(index, number): (usize, &Number)| number.gap.has_a_line_end == (index % 3 == 0);
    if (order.row_first || order.column_first)
        && numbers.len().is_multiple_of(3)
        && numbers.iter().enumerate().all(starts_a_line)
    {
        numbers.iter_mut().step_by(3).for_each(|number| number.label = Label::Ordinal);
    }
    let ordinals = numbers.iter().filter(|number| number.label == Label::Ordinal).map(|number| number.value);
    let counts_from =
        |first: u32| ordinals.clone().zip(first..).all(|(ordinal, expected)| ordinal == expected);
    let are_ordinals = ordinals.clone().nth(1).is_some() && (counts_from(0) || counts_from(1));
    let mut dropped: Option<Gap> = None;
    numbers.retain_mut(|number| {
        number.gap = dropped.take().map_or(number.gap, |gap| gap.merged(number.gap));
        if number.label == Label::Ordinal {
            number.label = Label::None;
            dropped = are_ordinals.then_some(number.gap);
        }
        dropped.is_none()
    });
}

fn chess(numbers: &[Number]) -> Result<Queens, Error> {
    let square = |number: &Number| match number.label {
        Label::File(file) if number.value > 0 => Some([number.value, file.into()]),
        _ => None,
    };
    let squares = collect(numbers.iter().map_while(square))?;
    if squares.len() < numbers.len() {
        return Err(unreadable!("mixes chess squares with other numbers"));
    }
    Ok(Queens {
        form: Form::Pairs,
        squares,
        may_be_transposed: false,
        is_regular: are_alike(gaps(numbers, 1, 1)),
    })
}

/// Columns, pairs or a matrix.
fn by_shape(numbers: &[Number], order: Order, n: Option<usize>) -> Result<Option<Queens>, Error> {
    let count = numbers.len();
    let side = count.isqrt();
    let is_a_list = is_a_list(numbers);
    let is_a_matrix = side > 2
        && side * side == count
        && n.is_none_or(|n| n == side)
        && numbers.iter().all(|number| number.value <= 1)
        && numbers.chunks(side).all(|row| are_alike(gaps(row, 1, 1)));
    let are_flat_pairs = match n {
        Some(n) => count == 2 * n,
        None => count >= 8 && numbers.iter().all(|number| number.value as usize <= count / 2),
    };
    if is_a_matrix {
        let queens = (0..count).filter(|&index| numbers[index].value == 1);
        let squares = collect(queens.map(|index| [index / side, index % side].map(|number| number as u32)))?;
        return Ok(Some(Queens { form: Form::Matrix, squares, may_be_transposed: false, is_regular: true }));
    } else if is_a_list && !are_flat_pairs {
        let squares = collect((0..).zip(numbers).map(|(row, number)| [row, number.value]))?;
        let speaks_of_rows =
            order.lists_rows || order.each_column || order.names_rows && !order.names_columns;
        let may_be_transposed = speaks_of_rows && !order.each_row || numbers[0].label == Label::Row;
        return Ok(Some(Queens { form: Form::Columns, squares, may_be_transposed, is_regular: true }));
    }
    let (first, second) = numbers.split_at(count / 2);
    // Two full lists in one are no pairs.
    let is_full = |half: &[Number]| has_no_repeat(half.iter().map(|number| number.value));
    if count == 0
        || first.len() != second.len()
        || is_a_list && count > 2 && is_full(first)? && is_full(second)?
    {
        return Ok(None);
    }
    // One list of rows, and one of columns.
    let label = |half: &[Number]| {
        Some(half[0].label).filter(|_| {
            half.len() > 1
                && half[1..].iter().all(|number| number.label == Label::None)
                && are_alike(gaps(half, 1, 1))
        })
    };
    let lists = match [label(first), label(second)] {
        [Some(Label::Row), Some(Label::Column)] => first.iter().zip(second),
        [Some(Label::Column), Some(Label::Row)] => second.iter().zip(first),
        _ => return pairs(numbers, order),
    };
    let squares = collect(lists.map(|(row, column)| [row.value, column.value]))?;
    Ok(Some(Queens { form: Form::Pairs, squares, may_be_transposed: false, is_regular: true }))
}

fn is_a_list(numbers: &[Number]) -> bool {
    let Some((_, rest)) = numbers.split_first() else { return false };
    let weak = |gap: Gap| (gap.commas, gap.has_a_space, gap.is_joined);
    let is_constant = |from| gaps(numbers, from, 2).all(|gap| weak(gap) == weak(numbers[from].gap));
    // `1,3 0,2` is two pairs.
    let alternates =
        numbers.len() > 3 && is_constant(1) && is_constant(2) && weak(rest[0].gap) != weak(rest[1].gap);
    // `the first in column 1, the second in column 3` says what each number is.
    let are_labelled = numbers.iter().all(|number| number.label == Label::Column);
    let has_one_label =
        rest.iter().all(|number| number.label == Label::None || number.label == numbers[0].label);
    are_labelled
        || has_one_label
            && are_alike(gaps(numbers, 1, 1))
            && !alternates
            && rest.iter().all(|number| number.gap.commas < 2)
}

fn pairs(numbers: &[Number], order: Order) -> Result<Option<Queens>, Error> {
    let pairs = numbers.as_chunks().0;
    let (inside, between) = (gaps(numbers, 1, 2), gaps(numbers, 2, 2));
    // Labels, brackets or regular gaps must show that the numbers belong together in twos.
    let are_named = numbers.iter().all(|number| number.label != Label::None);
    let are_bracketed =
        inside.clone().all(|gap| !gap.has_a_bracket) && between.clone().all(|gap| gap.has_a_bracket);
    let is_regular = are_alike(inside.clone()) && are_alike(between);
    let has_an_empty_item = !are_named && gaps(numbers, 1, 1).any(|gap| gap.commas > 1);
    let repeats_a_label =
        pairs.iter().any(|[first, second]| first.label != Label::None && first.label == second.label);
    if !(are_named || are_bracketed || is_regular) || has_an_empty_item || repeats_a_label {
        return Ok(None);
    }

    let is_column_first = order.column_first && !order.row_first;
    let by_labels = pairs.iter().map(has_its_column_first);
    // `Columns: (0,1) (1,3)` may mean either order. So may `x = 0, y = 1`, and labels in another language.
    let is_open = order.is_open
        || order.column_first && order.row_first
        || by_labels.clone().any(|said| said == Some(!is_column_first))
        || inside.into_iter().any(|gap| gap.has_an_unknown_word);
    let may_be_transposed = is_open && by_labels.clone().any(|said| said.is_none());
    let square = |([first, second], said): (&[Number; 2], Option<bool>)| {
        let is_swapped = said.filter(|_| !may_be_transposed).unwrap_or(is_column_first);
        if is_swapped { [second.value, first.value] } else { [first.value, second.value] }
    };
    let squares = collect(pairs.iter().zip(by_labels).map(square))?;
    Ok(Some(Queens { form: Form::Pairs, squares, may_be_transposed, is_regular }))
}

/// `None` if neither number has a label.
fn has_its_column_first([first, second]: &[Number; 2]) -> Option<bool> {
    match [first.label, second.label] {
        [Label::Row, _] | [_, Label::Column] => Some(false),
        [Label::Column, _] | [_, Label::Row] => Some(true),
        _ => None,
    }
}

/// The gaps before every `step`-th number, from the one at `from`.
fn gaps(numbers: &[Number], from: usize, step: usize) -> impl Iterator<Item = Gap> + Clone {
    numbers.iter().skip(from).step_by(step).map(|number| number.gap)
}

/// A bare `and` is like any gap, and a line may end after any comma.
fn are_alike(gaps: impl Iterator<Item = Gap>) -> bool {
    let mut kinds = gaps
        .filter(|gap| !gap.is_joined || gap.structure != 0)
        .map(|gap| (gap.structure, gap.has_a_line_end && gap.commas == 0));
    kinds.next().is_none_or(|first| kinds.all(|kind| kind == first))
}

fn has_no_repeat(values: impl Iterator<Item = u32>) -> Result<bool, Error> {
    let mut values = collect(values)?;
    values.sort_unstable();
    Ok(values.windows(2).all(|pair| pair[0] != pair[1]))
}

impl Queens {
    /// Without a stated base, numbers count from 1 if none is 0 and one is n.
    fn notation(&self, stated: Option<u32>, expected: Expected, n: usize) -> Result<Notation, Error> {
        let is_from_one = |side: usize| {
            let numbers = self.squares.iter().map(|square| square[side]);
            numbers.clone().all(|number| number > 0) && numbers.max() >= Some(n as u32)
        };
        let [rows, columns] = [0, 1].map(is_from_one);
        let side = |side: usize| self.squares.iter().map(move |square| square[side]);
        if self.form == Form::Pairs
            && rows != columns
            && has_no_repeat(side(0))?
            && has_no_repeat(side(1))?
            && self.squares.len() == n
        {
            return Err(unreadable!("counts its rows and its columns from different numbers"));
        }
        let has_a_zero = self.form == Form::Pairs && self.squares.iter().any(|square| square.contains(&0));
        let is_one_based =
            expected.is_one_based || (columns || rows && self.form == Form::Pairs) && !has_a_zero;
        Ok(Notation::from_one_if(stated.map_or(is_one_based, |base| base == 1)))
    }

    fn reading(&self, n: usize, notation: Notation, is_transposed: bool) -> Result<Reading, Error> {
        let size = if self.form == Form::Matrix { n } else { self.squares.len() };
        let base = u32::from(notation == Notation::FromOne && self.form != Form::Matrix);
        let place = |&[first, second]: &[u32; 2]| {
            let row = match (notation, self.form) {
                (Notation::Chess, _) => (n as u32).checked_sub(first),
                (_, Form::Pairs) => first.checked_sub(base),
                _ => Some(first),
            };
            let numbers = [row?, second.checked_sub(base)?];
            let [row, column] = if is_transposed { [numbers[1], numbers[0]] } else { numbers };
            Some(Square { row, column }).filter(|_| (row.max(column) as usize) < n)
        };
        let mut queens = collect(self.squares.iter().map_while(place))?;
        let board = match self.squares.get(queens.len()) {
            Some(&[rank, file]) if notation == Notation::Chess => {
                let file = char::from(b'a' + file as u8);
                Err(error!(NoSolution, "the queen at {file}{rank} is off the board"))
            }
            Some(&[first, second]) => {
                let first = if self.form == Form::Pairs { first } else { first + base };
                let [row, column] = if is_transposed { [second, first] } else { [first, second] };
                let last = n as u32 - 1 + base;
                Err(error!(
                    NoSolution,
                    "the queen at row {row}, column {column} is off the board: both run from {base} to {last}"
                ))
            }
            None => {
                queens.sort_unstable();
                Puzzle::new(n).map(|_| Puzzle::from_grid(n, queens, None))
            }
        };
        Ok(Reading { n: size, notation: Some(notation), ..Reading::new(1, self.form, board) })
    }
}
