//! How the rows of one grid are cut into cells.
//!
//! ```text
//!   a | Q |   | x |      a label, a frame, and delimiters between cells that may be empty
//! ```

use super::lex::*;
use super::rows::TextRow;
use super::shape::Shape;
use std::collections::TryReserveError;

#[derive(Clone, Copy, Default)]
pub struct Layout {
    /// At the left, and at the right.
    pub has_labels: [bool; 2],
    pub has_bars: [bool; 2],
    /// If empty cells count as squares, what stands between cells.
    pub delimiter: Option<u8>,
    /// The width with empty cells, if those are taken as a margin.
    pub with_margin: Option<usize>,
}

/// A row such as `------` or `| # | # |`, which may be a rule.
pub fn may_be_a_rule(row: &TextRow) -> bool {
    matches!(row.kinds & !GAP, DASH | UNDERSCORE | HASH | STAR | PLUS)
}

impl Layout {
    /// The layout that the first of these rows share.
    pub fn of<'a>(rows: impl Iterator<Item = &'a TextRow> + Clone, text: &'a [u8]) -> Self {
        let mut layout = Self::default();
        let rows = rows.filter(|row| !may_be_a_rule(row));
        let Some(top) = rows.clone().next().filter(|row| row.kinds & GAP != 0) else { return layout };
        // No grid is much higher than its first row is long.
        let plain = rows.map(|row| row.text(text)).take(top.text(text).len() + 3);
        let visible = plain.clone().filter(|row| atoms(row).next().is_some()).take(3);
        let has_more = |row: &[u8]| atoms(row).nth(1).is_some() || kinds(row) & DELIMITER != 0;
        // Two rows that start with 0 and 1 are no sequence, unless there is a third square beside them.
        let is_tiny = |row: &[u8]| atoms(row).count() == 2 && kinds(row) & (DIGIT | LETTERS) == 0;
        for (side, has_labels) in layout.has_labels.iter_mut().enumerate() {
            let outer = |row: &'a [u8]| {
                if side == 0 {
                    atoms(row).next()
                } else {
                    atoms(row).last().filter(|last| {
                        row[offset(last, row)..].iter().filter(|&&byte| kind(byte) == DELIMITER).count() < 2
                    })
                }
            };
            let labels = visible.clone().map(|row| outer(row).filter(|_| has_more(row)).and_then(label));
            *has_labels = sequence(labels).is_some_and(|count| count == 3 || !visible.clone().all(is_tiny));
        }
        let Some(first) = plain.clone().next() else { return layout };
        let Some(delimiter) = b"|,;\t".iter().copied().find(|delimiter| first.contains(delimiter)) else {
            return layout;
        };
        let wide = first.iter().filter(|&&byte| byte == delimiter).count() + 1;
        let table = plain.take(wide).filter(|row| row.contains(&delimiter));
        let unframed = table.clone().map(|row| layout.inside(row).trim_ascii());
        layout.has_bars = [
            unframed.clone().all(|row| row.starts_with(b"|")),
            unframed.clone().all(|row| row.ends_with(b"|")),
        ];
        layout.with_empty_cells(table.map(|row| layout.inside(row)), delimiter)
    }

    /// Empty cells are squares, unless they only make a margin around squares that are all spelled out.
    fn with_empty_cells<'a>(self, rows: impl Iterator<Item = &'a [u8]> + Clone, delimiter: u8) -> Self {
        let is_filled = |cell: &[u8]| kinds(cell) & !GAP != 0;
        let cells = |row: &'a [u8]| row.split(move |&byte| byte == delimiter);
        let filled =
            |row| cells(row).enumerate().filter(move |(_, cell)| is_filled(cell)).map(|(index, _)| index);
        let span = |row| Some((filled(row).next()?, filled(row).last()?, filled(row).count()));
        let visible = rows.clone().filter(|row| is_filled(row));
        let model = visible.clone().next().and_then(span);
        let is_spelled = model.is_some_and(|(first, last, count)| last - first + 1 == count)
            && visible.clone().all(|row| span(row) == model)
            && visible.clone().any(|row| kinds(row) & (FREE | UNKNOWN | LIGHT | STAR) != 0);
        let has_empty = rows.clone().any(|row| row.contains(&delimiter) && !cells(row).all(is_filled));
        let with_margin =
            rows.clone().next().map(|row| cells(row).count()).filter(|_| has_empty && is_spelled);
        Self { delimiter: (has_empty && !is_spelled).then_some(delimiter), with_margin, ..self }
    }

    /// A row without its labels and its frame.
    fn inside<'a>(&self, mut row: &'a [u8]) -> &'a [u8] {
        if let Some(first) =
            self.has_labels[0].then(|| atoms(row).next()).flatten().filter(|atom| label(atom).is_some())
        {
            row = &row[offset(first, row) + first.len()..];
            row = if matches!(row, [b',' | b';' | b'\t', ..]) { &row[1..] } else { row };
        }
        if let Some(last) =
            self.has_labels[1].then(|| atoms(row).last()).flatten().filter(|atom| label(atom).is_some())
        {
            row = &row[..offset(last, row)];
            row = if let [rest @ .., b',' | b';' | b'\t'] = row { rest } else { row };
        }
        row = row.trim_ascii_start().strip_prefix(b"|").filter(|_| self.has_bars[0]).unwrap_or(row);
        row.trim_ascii_end().strip_suffix(b"|").filter(|_| self.has_bars[1]).unwrap_or(row)
    }

    /// A byte for each cell of a row, or the text that is no cell.
    #[inline]
    pub fn cells<'a>(
        &self,
        row: &TextRow,
        text: &'a [u8],
        cells: &'a mut Vec<u8>,
    ) -> Result<Result<&'a [u8], &'a [u8]>, TryReserveError> {
        let text = row.text(text);
        if row.kinds & (GAP | DIGIT) == 0 && self.delimiter.is_none() {
            return Ok(Ok(text));
        }
        let text = self.inside(text);
        // Alone, `0.` is two marks.
        let has_bits =
            row.shape == Shape::Numbers && row.kinds & !(DIGITS | GAP) != 0 && atoms(text).nth(1).is_some();
        cells.clear();
        cells.try_reserve(text.len() + 1)?;
        let mut add = |cell: &'a [u8], is_one: bool| {
            match if has_bits { bit(cell) } else { None } {
                Some(bit) => cells.push(bit),
                None if has_bits || kinds(cell) & (DIGIT | GAP) != 0 || is_one && cell.len() > 1 => {
                    return Err(cell);
                }
                None => cells.extend_from_slice(cell),
            }
            Ok(())
        };
        let outcome = match self.delimiter {
            None => atoms(text).try_for_each(|atom| add(atom, false)),
            Some(delimiter) => text.split(|&byte| byte == delimiter).try_for_each(|cell| {
                match (atoms(cell).next(), atoms(cell).nth(1)) {
                    (atom, None) => add(atom.unwrap_or(b"0"), true),
                    _ => Err(cell),
                }
            }),
        };
        Ok(outcome.map(|()| &cells[..]))
    }
}
