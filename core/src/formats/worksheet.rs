//! A worksheet: numbered puzzles, or their answers, as an SVG document for printing. Lengths are in millimetres.

use crate::error::{Error, error};
use crate::formats::Picture;
use crate::memory::{collect, push};
use crate::puzzle::{Puzzle, Square};
use crate::steps::Level;
use std::fmt::{self, Display, Formatter};

/// A page is as wide as A4 and as high as Letter, less these margins, so it fits both.
const PAGE: [f64; 2] = [186.0, 255.0];
const MARGIN: f64 = 12.0;
/// The room at the top of a page for its heading, and above and left of a board for its title and labels.
const HEADING: f64 = 11.0;
const ABOVE: f64 = 10.0;
const LEFT: f64 = 6.0;
/// The room between a board and the next.
const GUTTER: f64 = 3.0;

/// A crown in a square of one unit. It is filled for a clue, and an outline for an added queen.
const CROWN: &str = "M.28 .72 .17 .3l.19 .2L.5 .2l.14 .3 .19-.2-.11 .42zM.28 .72h.44v.09H.28z";

/// Numbered boards for printing. Rows and columns are labelled from 1. It prints as an SVG document.
///
/// A page holds twelve boards of up to 12 rows, or fewer large ones. More boards go on further pages below it.
#[derive(Debug, Default)]
pub struct Worksheet {
    boards: Vec<Board>,
    has_answers: bool,
}

#[derive(Debug)]
struct Board {
    n: usize,
    clues: Vec<Square>,
    blocked: Vec<Square>,
    level: Option<Level>,
    /// Empty on a sheet of puzzles, and for a puzzle with no solution.
    solution: Vec<usize>,
}

impl Worksheet {
    /// The widest board on a sheet. The squares of a wider one would be too small to write in.
    pub const MAX_SIZE: usize = 100;

    /// An empty sheet of puzzles.
    pub fn of_puzzles() -> Self {
        Self::default()
    }

    /// An empty sheet of answers. Its boards stand where those of the same puzzles would.
    pub fn of_answers() -> Self {
        Self { has_answers: true, ..Self::default() }
    }

    /// Adds a board. A sheet of puzzles ignores `solution`. On a sheet of answers, `None` reads "no solution".
    pub fn add(
        &mut self,
        puzzle: &Puzzle,
        level: Option<Level>,
        solution: Option<&[usize]>,
    ) -> Result<(), Error> {
        let n = puzzle.size();
        Picture::check_boards(self.boards.len() as u64 + 1)?;
        if n > Self::MAX_SIZE {
            return Err(error!(
                TooLarge,
                "n = {n} is too large for a worksheet (the limit is {})",
                Self::MAX_SIZE
            ));
        }
        let solution = solution.filter(|_| self.has_answers).unwrap_or_default();
        let board = Board {
            n,
            clues: puzzle.queens()?,
            blocked: puzzle.blocked()?,
            level,
            solution: collect(solution.iter().copied())?,
        };
        Ok(push(&mut self.boards, board)?)
    }

    /// How many boards a page has across and down.
    fn layout(&self) -> [usize; 2] {
        let widest = self.boards.iter().map(|board| board.n).max().unwrap_or(0);
        match (self.boards.len(), widest) {
            (..=1, _) | (_, 33..) => [1, 1],
            (2, _) | (_, 21..) => [1, 2],
            (..=6, _) | (_, 13..) => [2, 3],
            _ => [3, 4],
        }
    }

    fn heading(&self) -> &'static str {
        match self.has_answers {
            true => "Answers. Black queens were given, and white ones are added.",
            false => "Add queens until each row has one. No two may share a row, a column or a diagonal.",
        }
    }
}

impl Display for Worksheet {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let [across, down] = self.layout();
        let pages = self.boards.len().div_ceil(across * down).max(1);
        let [width, height] = [PAGE[0], PAGE[1] * pages as f64 - 1.0];
        let slot = [PAGE[0] / across as f64, (PAGE[1] - HEADING) / down as f64];
        let side = (slot[0] - LEFT).min(slot[1] - ABOVE) - GUTTER;
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}" font-family="sans-serif" role="img">"#
        )?;
        writeln!(
            out,
            "<title>N queens: {}</title>",
            if self.has_answers { "answers" } else { "a worksheet" }
        )?;
        let paper = PAGE.map(|length| length + 2.0 * MARGIN);
        writeln!(out, "<style>@page{{size:{}mm {}mm;margin:{MARGIN}mm}}</style>", paper[0], paper[1])?;
        writeln!(out, r##"<rect width="{width}" height="{height}" fill="#fff"/>"##)?;
        for (page, boards) in self.boards.chunks(across * down).enumerate() {
            let top = PAGE[1] * page as f64;
            let has_crosses = boards.iter().any(|board| !board.blocked.is_empty());
            let crosses = if has_crosses { " None may stand on a cross." } else { "" };
            writeln!(
                out,
                r#"<text x="{LEFT}" y="{}" font-size="3.1">{}{crosses}</text>"#,
                top + 6.0,
                self.heading()
            )?;
            for (place, board) in boards.iter().enumerate() {
                let x = slot[0] * (place % across) as f64 + (slot[0] + LEFT - side - GUTTER) / 2.0;
                let y = top + HEADING + slot[1] * (place / across) as f64 + ABOVE;
                writeln!(out, r#"<g transform="translate({x:.2} {y:.2})">"#)?;
                write!(
                    out,
                    r#"<text y="-5.5" font-size="3.6"><tspan font-weight="bold">{}.</tspan>"#,
                    page * across * down + place + 1
                )?;
                board.level.map_or(Ok(()), |level| write!(out, " {level}"))?;
                writeln!(
                    out,
                    "{}</text>",
                    if self.has_answers && board.solution.is_empty() { " no solution" } else { "" }
                )?;
                board.draw(out, side)?;
                writeln!(out, "</g>")?;
            }
        }
        write!(out, "</svg>")
    }
}

impl Board {
    fn draw(&self, out: &mut Formatter, side: f64) -> fmt::Result {
        let n = self.n;
        let square = side / n as f64;
        let font = (0.55 * square).min(2.8);
        write!(out, r##"<g font-size="{font:.2}" fill="#555">"##)?;
        for number in 1..=n {
            let middle = (number as f64 - 0.5) * square;
            write!(out, r#"<text x="{middle:.2}" y="-1.2" text-anchor="middle">{number}</text>"#)?;
            write!(
                out,
                r#"<text x="-1.2" y="{:.2}" text-anchor="end">{number}</text>"#,
                middle + 0.35 * font
            )?;
        }
        // From here on a square is one unit.
        let thin = 0.15 / square;
        write!(
            out,
            "</g>\n<g transform=\"scale({square:.4})\" stroke=\"#000\" stroke-linejoin=\"round\" fill=\"none\">"
        )?;
        write!(out, r##"<path stroke="#777" stroke-width="{thin:.4}" d=""##)?;
        (1..n).try_for_each(|line| write!(out, "M0 {line}h{n}M{line} 0v{n}"))?;
        writeln!(out, r#""/><rect width="{n}" height="{n}" stroke-width="{:.4}"/>"#, 2.5 * thin)?;
        for Square { row, column } in &self.blocked {
            writeln!(
                out,
                r#"<path class="blocked" d="M{column}.25 {row}.25l.5 .5m0-.5-.5 .5" stroke-width=".05"/>"#
            )?;
        }
        let added = (0..).zip(&self.solution).map(|(row, &column)| Square { row, column: column as u32 });
        let added = added
            .filter(|queen| self.clues.binary_search(queen).is_err())
            .map(|queen| (queen, "added", "#fff"));
        for (Square { row, column }, class, fill) in
            self.clues.iter().map(|&clue| (clue, "clue", "#000")).chain(added)
        {
            writeln!(
                out,
                r#"<path class="{class}" transform="translate({column} {row})" d="{CROWN}" fill="{fill}" stroke-width=".045"/>"#
            )?;
        }
        write!(out, "</g>")
    }
}
