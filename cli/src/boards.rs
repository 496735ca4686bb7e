//! Prints boards in the format that the user has chosen: a `Listing` of one puzzle's solutions, or one board for each of
//! many puzzles.

use crate::args::{Format, Style};
use crate::ending::{Drawn, Ending};
use crate::tasks::{NO_SOLUTION, Task, answered};
use crate::{Bar, output};
use anyhow::{Context, Result, anyhow, ensure};
use nqueens::limits::MAX_STEPS_N;
use nqueens::{Level, Picture, Printer, Puzzle, Solver, Worksheet};

type Sink = fn(&[u8]) -> Result<()>;

/// A printer may write only while a record is under way.
fn printer<'a>(puzzle: &'a Puzzle, format: nqueens::Format, one_based: bool) -> Result<Printer<'a, Sink>> {
    format.check_size(puzzle.size()).map_err(|error| anyhow!("{error}; use --format jsonl"))?;
    let printer = Printer::new(puzzle, format, output::write as Sink)?;
    if one_based { printer.one_based().context("--one-based") } else { Ok(printer) }
}

pub struct Listing<'a> {
    printer: Printer<'a, Sink>,
}

impl<'a> Listing<'a> {
    pub fn new(task: &'a Task, style: &Style) -> Result<Self> {
        let format = style.format.of_a_board().context("a listing cannot be a worksheet")?;
        let id = task.id.as_deref().map(|id| id.get());
        Ok(Self { printer: printer(&task.solver.puzzle, format, style.one_based)?.with_id(id) })
    }

    /// From here on, the output is closed even if it has no board.
    pub fn start(&mut self) -> Result<()> {
        self.print::<u32>(&[])
    }

    pub fn print<Column: Copy + Into<u32>>(&mut self, batch: &[Column]) -> Result<()> {
        let mut record = output::record();
        self.printer.print(batch)?;
        record.ending = Ending::Text(self.printer.ending());
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        let mut record = output::record();
        record.ending = Ending::Nothing;
        self.printer.finish()
    }
}

pub struct Boards<'a> {
    style: &'a Style,
    /// The worksheet, until it has a board and so becomes the ending.
    sheet: Option<Worksheet>,
    count: u64,
    /// Whether all boards share one JSON array. Otherwise each is an array on its own line.
    is_one_array: bool,
}

impl<'a> Boards<'a> {
    /// `sheet` is an empty worksheet of the right kind.
    pub fn new(style: &'a Style, title: Option<&str>, mut sheet: Worksheet) -> Result<Self> {
        ensure!(title.is_none() || style.format == Format::Html, "--title needs --format html");
        sheet.title = title.unwrap_or_default().into();
        Ok(Self { style, sheet: Some(sheet), count: 0, is_one_array: false })
    }

    pub fn in_one_array(self) -> Self {
        Self { is_one_array: true, ..self }
    }

    /// Refuses a puzzle that cannot be printed, so that no work is spent on it.
    pub fn check(&self, puzzle: &Puzzle) -> Result<()> {
        if self.style.format == Format::Svg {
            Picture::check_boards(self.count + 1).map_err(|error| anyhow!("{error}; use another format"))?;
        }
        match self.style.format.of_a_board() {
            Some(format) => printer(puzzle, format, self.style.one_based).map(drop),
            // A worksheet counts from 1 anyway.
            None => Ok(Worksheet::check_size(puzzle.size())?),
        }
    }

    /// The level to print above a board. Only a worksheet shows that.
    pub fn level(&self, solver: &Solver) -> Result<Option<Level>> {
        if self.style.format != Format::Html || solver.puzzle.size() > MAX_STEPS_N {
            return Ok(None);
        }
        Ok(answered(Bar::new().during(|report| solver.level_with(report)))?.ok())
    }

    /// From here on, a shared JSON array is closed even if it has no board.
    pub fn start(&self) {
        if self.is_one_array && self.style.format == Format::Json {
            output::record().ending = Ending::Text(nqueens::Format::Json.ending(self.count));
        }
    }

    pub fn puzzle(&mut self, puzzle: &Puzzle, level: Option<Level>) -> Result<()> {
        match self.style.format {
            Format::Html => self.add_to_the_sheet(puzzle, level, None),
            Format::Svg => self.picture(Picture::new(puzzle)?),
            _ => self.text(puzzle, Printer::print_puzzle),
        }
    }

    pub fn solution(&mut self, puzzle: &Puzzle, level: Option<Level>, columns: &[u32]) -> Result<()> {
        match self.style.format {
            Format::Html => self.add_to_the_sheet(
                puzzle,
                level,
                Some(&Vec::from_iter(columns.iter().map(|&column| column as usize))),
            ),
            Format::Svg => self.picture(Picture::new(puzzle)?.with_solutions(columns)?),
            _ => self.text(puzzle, |printer| printer.print(columns)),
        }
    }

    /// Prints what stands in place of a board, so that the others keep their places.
    pub fn no_solution(&mut self, puzzle: &Puzzle) -> Result<()> {
        let gap = if self.style.format == Format::Board && self.count > 0 { "\n" } else { "" };
        match self.style.format {
            Format::Html | Format::Svg => self.puzzle(puzzle, None),
            Format::Json => self.text(puzzle, |_| Ok(())),
            _ => self.text(puzzle, |_| output::write_line(&format_args!("{gap}{NO_SOLUTION}"))),
        }
    }

    pub fn picture(&mut self, picture: Picture) -> Result<()> {
        let drawn = Drawn::of(picture)?;
        self.count += 1;
        match &mut output::record().ending {
            Ending::Pictures(pictures) => pictures.push(drawn),
            ending => *ending = Ending::Pictures(vec![drawn]),
        }
        Ok(())
    }

    /// A worksheet or a picture with no board is still a document.
    pub fn finish(mut self) -> Result<()> {
        match (self.style.format, self.sheet.take()) {
            (Format::Html, Some(sheet)) => output::record().ending = Ending::Sheet(sheet),
            (Format::Svg, _) if self.count == 0 => output::record().ending = Ending::Pictures(Vec::new()),
            _ => {}
        }
        Ok(())
    }

    fn text<'p>(
        &mut self,
        puzzle: &'p Puzzle,
        print: impl FnOnce(&mut Printer<'p, Sink>) -> Result<()>,
    ) -> Result<()> {
        let format = self.style.format.of_a_board().context("a worksheet has no text")?;
        let stands_alone = format == nqueens::Format::Json && !self.is_one_array;
        let mut printer =
            printer(puzzle, format, self.style.one_based)?.after(if stands_alone { 0 } else { self.count });
        let mut record = output::record();
        print(&mut printer)?;
        self.count += 1;
        record.ending = Ending::Text(printer.ending());
        if stands_alone { record.close() } else { Ok(()) }
    }

    fn add_to_the_sheet(
        &mut self,
        puzzle: &Puzzle,
        level: Option<Level>,
        solution: Option<&[usize]>,
    ) -> Result<()> {
        let mut record = output::record();
        if let Some(sheet) = self.sheet.take() {
            record.ending = Ending::Sheet(sheet);
        }
        let Ending::Sheet(sheet) = &mut record.ending else {
            unreachable!("only the worksheet sets the ending")
        };
        sheet.add(puzzle, level, solution)?;
        sheet.take_a_page(output::write_line)
    }
}
