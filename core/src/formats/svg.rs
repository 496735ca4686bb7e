//! Draws boards as SVG, with paths only, so that no font is needed but for a heat map's legend. A square is one unit.

use super::{Format, heat};
use crate::error::{Error, ensure};
use crate::puzzle::{Puzzle, Square};
use std::fmt::{self, Display, Write};

/// A placed queen differs from a found one in lightness and in its square, not in hue alone.
const SHAPES: &str = r##"<pattern id="squares@" width="2" height="2" patternUnits="userSpaceOnUse">
<rect width="2" height="2" fill="#f0d9b5"/><path d="M1 0h1v1H0v1h1z" fill="#b58863"/></pattern>
<g id="crown@" transform="scale(.01)" stroke="#1c1c1c" stroke-width="3" stroke-linejoin="round">
<path d="M27 70 15 34l17 20 0-30 12 27 6-31 6 31 12-27 0 30 17-20-12 36z"/>
<path d="M27 70h46l-2 8 6 9H23l6-9z"/><circle cx="14" cy="30" r="5"/><circle cx="32" cy="20" r="5"/>
<circle cx="50" cy="16" r="5"/><circle cx="68" cy="20" r="5"/><circle cx="86" cy="30" r="5"/></g>
<g id="queen@"><use xlink:href="#halo@" fill="#c1121f"/><use xlink:href="#crown@" fill="#1c1c1c"/></g>
<g id="placed@"><use xlink:href="#halo@" fill="#3f7cc4"/><rect width="1" height="1" fill="#3f7cc4"/><use xlink:href="#crown@" fill="#fff"/></g>
<g id="blocked@"><rect width="1" height="1" fill="#555" opacity=".75"/>
<path d="M.3.3l.4.4m0-.4-.4.4" stroke="#eee" stroke-width=".07" stroke-linecap="round"/></g>"##;
const MARKS: &str = r##"<circle id="hint@" cx=".5" cy=".5" r=".17" fill="#1b7a3d" stroke="#fff" stroke-width=".04"/>
<g id="blamed@"><rect width="1" height="1" fill="#c1121f"/><use xlink:href="#crown@" fill="#fff"/>
<rect x=".05" y=".05" width=".9" height=".9" fill="none" stroke="#fff" stroke-width=".05"/></g>"##;

/// A puzzle, or its solutions side by side. It prints as an SVG document.
#[derive(Clone, Copy, Debug)]
pub struct Picture<'a> {
    puzzle: &'a Puzzle,
    solutions: &'a [u32],
    possible: &'a [u8],
    blamed: &'a [Square],
    counts: &'a [u64],
}

impl<'a> Picture<'a> {
    /// The most boards in one picture.
    pub const MAX_BOARDS: u64 = 3_000;

    /// The bare puzzle.
    pub fn new(puzzle: &'a Puzzle) -> Result<Self, Error> {
        Format::Svg.check_size(puzzle.size())?;
        Ok(Self { puzzle, solutions: &[], possible: &[], blamed: &[], counts: &[] })
    }

    /// A board for each of these solutions, which are given one after the other.
    pub fn with_solutions(self, solutions: &'a [u32]) -> Result<Self, Error> {
        Self::check_boards((solutions.len() / self.puzzle.size()) as u64)?;
        Ok(Self { solutions, ..self })
    }

    /// A dot on each open square that is 1 in [`Solver::hints`](crate::Solver::hints).
    pub fn with_hints(self, possible: &'a [u8]) -> Result<Self, Error> {
        self.puzzle.check_area(possible.len()).map(|()| Self { possible, ..self })
    }

    /// Red squares under the queens of [`Solver::blame`](crate::Solver::blame).
    pub fn with_blame(self, blamed: &'a [Square]) -> Self {
        Self { blamed, ..self }
    }

    /// A heat map of [`Solver::count_by_square`](crate::Solver::count_by_square), with its legend.
    pub fn with_counts(self, counts: &'a [u64]) -> Result<Self, Error> {
        self.puzzle.check_area(counts.len()).map(|()| Self { counts, ..self })
    }

    /// Refuses more boards than a picture holds.
    pub fn check_boards(boards: u64) -> Result<(), Error> {
        ensure!(boards <= Self::MAX_BOARDS, TooLarge, "a picture holds at most {} boards", Self::MAX_BOARDS);
        Ok(())
    }

    /// How many of so many boards stand in a row.
    pub fn across(boards: usize) -> usize {
        if boards <= 4 { boards } else { (boards - 1).isqrt() + 1 }
    }

    /// Its width and its height in squares, and the pixels to a square.
    pub fn extent(&self) -> ([usize; 2], usize) {
        let n = self.puzzle.size();
        let boards = (self.solutions.len() / n).max(1);
        let across = Self::across(boards);
        let [width, height] = [across, boards.div_ceil(across)].map(|boards| boards * (n + 1));
        let legend = if self.counts.is_empty() { 0 } else { heat::legend_height(n) };
        ([width, height + legend], (1200 / width).clamp(8, 48))
    }

    fn draw(&self, out: &mut dyn Write, placed: &[Square], blocked: &[Square]) -> fmt::Result {
        let n = self.puzzle.size();
        let found = self.solutions.len() / n;
        let boards = found.max(1);
        let across = Self::across(boards);
        let ([width, height], pixels) = self.extent();
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{}" height="{}" viewBox="-.5 -.5 {width} {height}" role="img">"#,
            width * pixels,
            height * pixels
        )?;
        match (found, self.counts) {
            (0, [_, ..]) => writeln!(out, "<title>{n} queens: solutions by square</title>")?,
            (0, _) => writeln!(out, "<title>{n} queens: a puzzle</title>")?,
            _ => writeln!(
                out,
                "<title>{n} queens: {found} solution{}</title>",
                if found == 1 { "" } else { "s" }
            )?,
        }
        // On a large board a queen is too small to see, so a halo marks her place.
        let hundredths = if n > 100 { (2 * n + 2) / 5 + 50 } else { 0 };
        let whole = hundredths / 100;
        let rest = hundredths % 100;
        writeln!(out, r#"<defs><circle id="halo@" cx=".5" cy=".5" r="{whole}.{rest:02}" opacity=".7"/>"#)?;
        writeln!(out, "{SHAPES}\n<g id=\"board@\">")?;
        writeln!(out, r##"<rect x="-.1" y="-.1" width="{n}.2" height="{n}.2" fill="#4a3728"/>"##)?;
        writeln!(out, r#"<rect width="{n}" height="{n}" fill="url(#squares@)"/>"#)?;
        heat::draw(out, n, self.counts)?;
        let is_open = |square: &Square| placed.binary_search(square).is_err();
        blocked.iter().try_for_each(|square| put(out, "blocked", square))?;
        placed.iter().try_for_each(|square| put(out, "placed", square))?;
        let hints = (0..).zip(self.possible).filter(|&(_, &possible)| possible != 0);
        let hints = hints.map(|(index, _)| Square { row: index / n as u32, column: index % n as u32 });
        hints.filter(is_open).try_for_each(|square| put(out, "hint", &square))?;
        self.blamed.iter().try_for_each(|square| put(out, "blamed", square))?;
        let has_marks = !self.possible.is_empty() || !self.blamed.is_empty();
        writeln!(out, "</g>{}</defs>", if has_marks { MARKS } else { "" })?;
        for index in 0..boards {
            let [x, y] = [index % across, index / across].map(|place| place * (n + 1));
            writeln!(out, r##"<g transform="translate({x} {y})"><use xlink:href="#board@"/>"##)?;
            let columns = self.solutions.iter().skip(index * n).take(n);
            let queens = (0..).zip(columns).map(|(row, &column)| Square { row, column });
            queens.filter(is_open).try_for_each(|queen| put(out, "queen", &queen))?;
            writeln!(out, "</g>")?;
        }
        write!(out, "</svg>")
    }
}

/// It fails if there is no memory to sort the squares.
impl Display for Picture<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let placed = self.puzzle.queens().or(Err(fmt::Error))?;
        let blocked = self.puzzle.blocked().or(Err(fmt::Error))?;
        let counts = self.counts.iter().copied().chain([self.puzzle.size() as u64]);
        let squares = [&placed[..], &blocked, self.blamed].into_iter().flat_map(|squares| {
            squares
                .iter()
                .map(|square| u64::from(square.row) << 32 | u64::from(square.column))
                .chain([u64::MAX])
        });
        let all = counts.chain(squares).chain(self.possible.iter().map(|&possible| possible.into()));
        let tag =
            all.fold(0u64, |tag, number| (tag.rotate_left(23) ^ number).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        self.draw(&mut Tagged { out, tag: (tag >> 32) as u32 }, &placed, &blocked)
    }
}

/// Ids hold for a whole web page. So each ends in `@`, which this turns into a digest of all that is defined.
struct Tagged<'a, 'b> {
    out: &'a mut fmt::Formatter<'b>,
    tag: u32,
}

impl Write for Tagged<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let mut pieces = text.split('@');
        self.out.write_str(pieces.next().unwrap_or_default())?;
        pieces.try_for_each(|piece| write!(self.out, "-{:08x}{piece}", self.tag))
    }
}

fn put(out: &mut dyn Write, shape: &str, Square { row, column }: &Square) -> fmt::Result {
    writeln!(out, r##"<use xlink:href="#{shape}@" x="{column}" y="{row}"/>"##)
}
