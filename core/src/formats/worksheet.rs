//! A worksheet: numbered puzzles, or their answers, as an HTML document with one SVG for each printed page. Lengths are in
//! millimetres.

use crate::error::{Error, ensure};
use crate::memory::{copied, push};
use crate::puzzle::{Puzzle, Square};
use crate::steps::Level;
use std::fmt::{self, Display, Formatter, Write};

/// A page fits both A4 and Letter with the margins of `STYLE`. With wider margins it shrinks.
const PAGE: [f64; 2] = [186.0, 250.0];
const STYLE: &str = "@page{margin:12mm}body{margin:0}svg{display:block;margin:auto;max-width:100%;height:auto}\
@media print{svg{max-height:99vh}div{break-inside:avoid}div+div{break-before:page}}\
@media screen{div{padding:8mm;border-bottom:1px solid #bbb}}";
/// The room at the top and at the bottom of a page, and above and left of a board for its number and labels.
const HEADING: f64 = 17.0;
const FOOTING: f64 = 4.0;
const ABOVE: f64 = 10.0;
const LEFT: f64 = 6.0;
/// The room between a board and the next.
const GUTTER: f64 = 3.0;
/// Where the line for a name starts. The title has the room before it.
const NAME: f64 = 124.0;

const MOST_ON_A_PAGE: usize = 12;

/// A crown in a square of one unit. It is filled for a clue, and an outline for an added queen.
const CROWN: &str = "M.28 .72 .17 .3l.19 .2L.5 .2l.14 .3 .19-.2-.11 .42zM.28 .72h.44v.09H.28z";

/// Numbered boards for printing. Rows and columns are labelled from 1. It prints as an HTML document.
///
/// A page holds twelve boards of up to 12 rows, or fewer large ones.
#[derive(Debug, Default)]
pub struct Worksheet {
    /// The text at the top of each page. If it is empty, that is "N queens".
    pub title: String,
    has_answers: bool,
    /// The boards of the pages that have not been taken.
    boards: Vec<Board>,
    taken: Place,
}

/// How many pages and boards come before a page.
#[derive(Clone, Copy, Debug, Default)]
struct Place {
    pages: usize,
    boards: usize,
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

    /// Refuses a board that is too large for a sheet.
    #[doc(hidden)]
    pub fn check_size(n: usize) -> Result<(), Error> {
        let most = Self::MAX_SIZE;
        ensure!(n <= most, TooLarge, "n = {n} is too large for a worksheet (the limit is {most})");
        Ok(())
    }

    /// Adds a board. A sheet of puzzles ignores `solution`. On a sheet of answers, `None` reads "no solution".
    pub fn add(
        &mut self,
        puzzle: &Puzzle,
        level: Option<Level>,
        solution: Option<&[usize]>,
    ) -> Result<(), Error> {
        let n = puzzle.size();
        Self::check_size(n)?;
        let solution = copied(solution.filter(|_| self.has_answers).unwrap_or_default())?;
        Ok(push(
            &mut self.boards,
            Board { n, clues: puzzle.queens()?, blocked: puzzle.blocked()?, level, solution },
        )?)
    }

    /// Hands `print` the text of the first page, if no later board can change that, and forgets its boards. The sheet then
    /// prints as the rest of the document.
    #[doc(hidden)]
    pub fn take_a_page<Failure>(
        &mut self,
        print: impl FnOnce(&dyn Display) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let page = self.page(&self.boards, self.taken);
        let length = page.boards.len();
        if length < self.boards.len() || length == MOST_ON_A_PAGE {
            print(&page)?;
            self.boards.drain(..length);
            self.taken = Place { pages: self.taken.pages + 1, boards: self.taken.boards + length };
        }
        Ok(())
    }

    /// The page that starts with the first of these boards.
    fn page<'a>(&'a self, boards: &'a [Board], place: Place) -> Page<'a> {
        let layout_for = |boards: &[Board]| match boards.iter().map(|board| board.n).max().unwrap_or(0) {
            33.. => [1, 1],
            21.. => [1, 2],
            13.. => [2, 3],
            _ => [3, 4],
        };
        let fits = |&length: &usize| length <= layout_for(&boards[..length]).iter().product();
        let length = (1..=boards.len()).take_while(fits).count();
        // A few boards that are the whole sheet get more room.
        let layout = match (length, layout_for(&boards[..length])) {
            (_, layout) if place.pages > 0 || length < boards.len() => layout,
            (..=1, _) => [1, 1],
            (2, _) => [1, 2],
            (..=6, _) => [2, 3],
            (_, layout) => layout,
        };
        Page { sheet: self, boards: &boards[..length], place, layout }
    }

    fn title(&self) -> &str {
        if self.title.is_empty() { "N queens" } else { &self.title }
    }
}

impl Display for Worksheet {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let mut place = self.taken;
        let mut rest = &self.boards[..];
        while !rest.is_empty() || place.pages == 0 {
            let page = self.page(rest, place);
            writeln!(out, "{page}")?;
            rest = &rest[page.boards.len()..];
            place = Place { pages: place.pages + 1, boards: place.boards + page.boards.len() };
        }
        out.write_str("</body></html>")
    }
}

/// The first page prints with the start of the document.
struct Page<'a> {
    sheet: &'a Worksheet,
    boards: &'a [Board],
    place: Place,
    /// How many boards it holds across and down.
    layout: [usize; 2],
}

impl Display for Page<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let [width, height] = PAGE;
        let [across, down] = self.layout;
        if self.place.pages == 0 {
            let title = Escaped(self.sheet.title());
            writeln!(
                out,
                r#"<!DOCTYPE html><html lang="en"><head><meta charset="utf-8"><title>{title}</title>"#
            )?;
            writeln!(out, "<style>{STYLE}</style></head><body>")?;
        }
        writeln!(
            out,
            r#"<div><svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}" font-family="sans-serif">"#
        )?;
        self.draw_heading(out)?;
        let slot = [width / across as f64, (height - HEADING - FOOTING) / down as f64];
        let side = (slot[0] - LEFT).min(slot[1] - ABOVE) - GUTTER;
        for (index, board) in self.boards.iter().enumerate() {
            let x = slot[0] * (index % across) as f64 + (slot[0] + LEFT - side - GUTTER) / 2.0;
            let y = HEADING + slot[1] * (index / across) as f64 + ABOVE;
            let number = self.place.boards + index + 1;
            writeln!(out, r#"<g class="board" transform="translate({x:.2} {y:.2})">"#)?;
            write!(out, r#"<text y="-5.5" font-size="3.6"><tspan font-weight="bold">{number}.</tspan>"#)?;
            board.level.map_or(Ok(()), |level| write!(out, " {level}"))?;
            let has_none = self.sheet.has_answers && board.solution.is_empty();
            writeln!(out, "{}</text>", if has_none { " no solution" } else { "" })?;
            board.draw(out, side)?;
            writeln!(out, "</g>")?;
        }
        let (middle, bottom, page) = (width / 2.0, height - 1.0, self.place.pages + 1);
        write!(
            out,
            r#"<text x="{middle}" y="{bottom}" font-size="3.1" text-anchor="middle">Page {page}</text></svg></div>"#
        )
    }
}

impl Page<'_> {
    fn draw_heading(&self, out: &mut Formatter) -> fmt::Result {
        let title = self.sheet.title();
        // A long title gets smaller letters. These widths are in ems, and err on the wide side.
        let width = |letter: char| match letter {
            _ if letter.is_lowercase() || letter == ' ' => 0.65,
            _ if letter.is_ascii() => 0.8,
            _ => 1.1,
        };
        let ems: f64 = title.chars().map(width).sum();
        let font = ((NAME - LEFT - GUTTER) / ems).min(5.5);
        writeln!(
            out,
            r#"<text x="{LEFT}" y="7" font-size="{font:.2}" font-weight="bold">{}</text>"#,
            Escaped(title)
        )?;
        writeln!(
            out,
            r##"<text x="{NAME}" y="7" font-size="3.6">Name</text><path d="M{} 7.5H{}" stroke="#000" stroke-width=".2"/>"##,
            NAME + 12.0,
            PAGE[0] - GUTTER
        )?;
        let task = match self.sheet.has_answers {
            true => "Answers. Black queens were given, and white ones are added.",
            false => "Add queens until each row has one. No two may share a row, a column or a diagonal.",
        };
        let has_crosses = self.boards.iter().any(|board| !board.blocked.is_empty());
        let crosses = if has_crosses { " None may stand on a cross." } else { "" };
        writeln!(out, r#"<text x="{LEFT}" y="13.5" font-size="3">{task}{crosses}</text>"#)
    }
}

/// Prints a user's text so that it stays text in HTML.
struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            '<' => out.write_str("&lt;"),
            '>' => out.write_str("&gt;"),
            '&' => out.write_str("&amp;"),
            _ => out.write_char(if letter.is_control() { ' ' } else { letter }),
        })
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
