//! Sums shard records. The total is right or refused.

use super::record::{MAX_LINE, Record, Run};
use std::collections::{HashMap, TryReserveError};
use std::fmt::{self, Display};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::ops::Range;

/// Lines with their ends. One that is too long for a record is cut there.
pub fn lines(file: impl Read) -> impl Iterator<Item = io::Result<Vec<u8>>> {
    let mut reader = BufReader::new(file);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        let read = reader.by_ref().take(MAX_LINE as u64).read_until(b'\n', &mut line);
        read.map(|bytes| (bytes > 0).then_some(line)).transpose()
    })
}

/// Where a record was seen: a source by its number, and a line, or 0 if it has none.
#[derive(Clone, Copy, Debug, Default)]
struct Origin {
    source: u32,
    line: u32,
}

/// The records of one run, each with the place where it was first seen.
#[derive(Debug, Default)]
pub struct Tally {
    run: Option<(Run, Origin)>,
    counts: HashMap<u32, (u128, Origin)>,
    sources: Vec<String>,
}

/// Why there is no total.
#[derive(Debug)]
#[non_exhaustive]
pub enum MergeError {
    /// Some shards have no record yet.
    Missing(Missing),
    /// A record is damaged or does not belong with the others, or a file cannot be read. The text names the place.
    Refused(String),
}

type Result<T> = std::result::Result<T, MergeError>;

fn refused(place: impl Display, cause: impl Display) -> MergeError {
    MergeError::Refused(format!("{place}: {cause}"))
}

fn no_memory(_: TryReserveError) -> MergeError {
    MergeError::Refused("there is not enough memory for so many records".into())
}

impl Tally {
    /// The records that follow are from there.
    #[doc(hidden)]
    pub fn start(&mut self, source: &str) {
        self.sources.push(source.into());
    }

    fn name(&self, Origin { source, line }: Origin) -> String {
        match (self.sources.get(source as usize).map_or("", String::as_str), line) {
            (source, 0) => source.into(),
            ("", line) => format!("line {line}"),
            (source, line) => format!("{source}, line {line}"),
        }
    }

    /// Adds the records of a file, one on each line. A last line that a crash has torn is no record, so its shard is
    /// missing. It returns the number of such a line.
    pub fn add_file(&mut self, file: impl Read, name: &str) -> Result<Option<u32>> {
        self.start(name);
        let mut torn: Option<(Vec<u8>, u32)> = None;
        for (line, number) in lines(file).zip(1..) {
            // A record is ASCII. So this reads UTF-16, as Windows PowerShell saves it, and the zeros of a power cut.
            let mut line = line.map_err(|cause| refused(name, cause))?;
            line.retain(|byte| !matches!(byte, 0 | 0xfe | 0xff));
            if line.trim_ascii().is_empty() {
                continue;
            }
            torn.take().map_or(Ok(()), |(line, number)| self.add_line(&line, number))?;
            if Record::is_torn(&line, None) {
                torn = Some((line, number))
            } else {
                self.add_line(&line, number)?
            }
        }
        Ok(torn.map(|(_, number)| number))
    }

    /// Refuses records of any other run. With none so far, all of this run's shards are missing.
    pub fn expect(&mut self, wanted: Run) -> Result<()> {
        let (run, place) = self.run.get_or_insert_with(|| (wanted.clone(), Origin::default())).clone();
        wanted.expect(&run).map_err(|cause| refused(self.name(place) + " is from another count", cause))
    }

    /// Adds the record on a line. It skips a blank line, and a message of the program, as some stored checkpoints have
    /// one among their records.
    #[doc(hidden)]
    pub fn add_line(&mut self, line: &[u8], number: u32) -> Result<()> {
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        let is_a_message = line.starts_with(b"nqueens: ") && !line.contains(&b'{');
        if line.trim_ascii().is_empty() || is_a_message {
            return Ok(());
        }
        let place = Origin { source: self.sources.len().saturating_sub(1) as u32, line: number };
        let record = Record::parse(line).map_err(|cause| refused(self.name(place), cause))?;
        let (run, first) = self.run.get_or_insert_with(|| (record.run.clone(), place));
        if let (Err(cause), first) = (run.expect(&record.run), *first) {
            return Err(refused(
                self.name(place),
                format_args!("does not belong with {}: {cause}", self.name(first)),
            ));
        }
        self.counts.try_reserve(1).map_err(no_memory)?;
        let &mut (count, first) = self.counts.entry(record.shard).or_insert((record.count, place));
        if count != record.count {
            let cause = format!(
                "shard {} counts {}, but {count} in {}",
                record.shard,
                record.count,
                self.name(first)
            );
            return Err(refused(self.name(place), cause));
        }
        Ok(())
    }

    /// The run that its records belong to.
    pub fn run(&self) -> Option<&Run> {
        self.run.as_ref().map(|(run, _)| run)
    }

    /// The shards that have no record yet.
    pub fn missing(&self) -> Result<Missing> {
        let shards = self.run().map_or(0, |run| run.shards);
        let mut ends = Vec::new();
        let mut gaps = Vec::new();
        ends.try_reserve_exact(self.counts.len() + 1).map_err(no_memory)?;
        ends.extend(self.counts.keys().copied().chain([shards]));
        ends.sort_unstable();
        let starts = std::iter::once(0).chain(ends.iter().map(|shard| shard.saturating_add(1)));
        for gap in starts.zip(&ends).map(|(start, &end)| start..end).filter(|gap| !gap.is_empty()) {
            gaps.try_reserve(1).map_err(no_memory)?;
            gaps.push(gap);
        }
        Ok(Missing { shards, gaps })
    }

    /// The sum of the records, if every shard has one.
    pub fn total(&self) -> Result<u128> {
        let missing = self.missing()?;
        if missing.shards == 0 || !missing.gaps.is_empty() {
            return Err(MergeError::Missing(missing));
        }
        let sum = self.counts.values().try_fold(0u128, |sum, &(count, _)| sum.checked_add(count));
        sum.ok_or_else(|| MergeError::Refused("the total does not fit 128 bits".into()))
    }
}

/// The shards that have no record.
#[derive(Debug)]
pub struct Missing {
    /// How many shards the run has, or 0 if there is no record to tell.
    pub shards: u32,
    /// The missing ones, in order.
    pub gaps: Vec<Range<u32>>,
}

impl Missing {
    /// Writes the missing shards on a line, as `sbatch --array` takes them.
    pub fn list(&self, out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        for (index, gap) in self.gaps.iter().enumerate() {
            write!(out, "{}{}", if index == 0 { "" } else { "," }, gap.start)?;
            (gap.len() > 1).then(|| write!(out, "-{}", gap.end - 1)).transpose()?;
        }
        writeln!(out).and_then(|()| out.flush())
    }
}

impl Display for MergeError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Refused(cause) => out.write_str(cause),
            Self::Missing(Missing { shards: 0, .. }) => {
                out.write_str("there are no records, so every shard is missing")
            }
            Self::Missing(Missing { shards, gaps }) => {
                write!(out, "missing {} of {shards} shards:", gaps.iter().map(Range::len).sum::<usize>())
            }
        }
    }
}

impl std::error::Error for MergeError {}
