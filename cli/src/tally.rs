//! Sums shard records. The total is right or refused.

use crate::output;
use anyhow::{Context, Result, ensure};
use nqueens::records::{MAX_LINE, Record, Run};
use std::collections::HashMap;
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
#[derive(Clone, Copy, Default)]
struct Origin {
    source: u32,
    line: u32,
}

/// The records of one run, each with the place where it was first seen.
#[derive(Default)]
pub struct Tally {
    run: Option<(Run, Origin)>,
    counts: HashMap<u32, (u128, Origin)>,
    sources: Vec<String>,
}

const NO_MEMORY: &str = "there is not enough memory for so many records";

impl Tally {
    /// The records that follow are from there.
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

    /// A last line that a crash has torn is no record, so its shard is missing.
    pub fn add_file(&mut self, file: impl Read, name: &str) -> Result<()> {
        self.start(name);
        let mut torn: Option<(Vec<u8>, u32)> = None;
        for (line, number) in lines(file).zip(1..) {
            // A record is ASCII. So this reads UTF-16, as Windows PowerShell saves it, and the zeros of a power cut.
            let mut line = line.context(name.to_owned())?;
            line.retain(|byte| !matches!(byte, 0 | 0xfe | 0xff));
            if line.trim_ascii().is_empty() {
                continue;
            }
            torn.take().map_or(Ok(()), |(line, number)| self.add_line(&line, number))?;
            if Record::is_torn(&line) { torn = Some((line, number)) } else { self.add_line(&line, number)? }
        }
        if let Some((_, number)) = torn {
            output::message(format_args!("note: {name}, line {number} is cut short, and is no record"));
        }
        Ok(())
    }

    /// Refuses records of any other run. With none so far, all of this run's shards are missing.
    pub fn expect(&mut self, wanted: Run) -> Result<()> {
        let (run, place) = self.run.get_or_insert_with(|| (wanted.clone(), Origin::default())).clone();
        wanted.expect(&run).with_context(|| format!("{} is from another count", self.name(place)))
    }

    /// Adds a record. It skips a blank line, and a message of this program: with standard error closed, the wheels of
    /// 0.2.0 wrote their messages into the checkpoint.
    pub fn add_line(&mut self, line: &[u8], number: u32) -> Result<()> {
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        let is_a_message = line.starts_with(output::MESSAGE_START.as_bytes()) && !line.contains(&b'{');
        if line.trim_ascii().is_empty() || is_a_message {
            return Ok(());
        }
        Record::parse(line)
            .map_err(Into::into)
            .and_then(|record| self.add(record, number))
            .with_context(|| self.name(self.place(number)))
    }

    fn place(&self, line: u32) -> Origin {
        Origin { source: self.sources.len().saturating_sub(1) as u32, line }
    }

    pub fn add(&mut self, record: Record, line: u32) -> Result<()> {
        let place = self.place(line);
        let (run, first) = self.run.get_or_insert_with(|| (record.run.clone(), place));
        let belongs = run.expect(&record.run);
        let first = *first;
        belongs.with_context(|| format!("does not belong with {}", self.name(first)))?;
        self.counts.try_reserve(1).ok().context(NO_MEMORY)?;
        let &mut (count, first) = self.counts.entry(record.shard).or_insert((record.count, place));
        ensure!(
            count == record.count,
            "shard {} counts {}, but {count} in {}",
            record.shard,
            record.count,
            self.name(first)
        );
        Ok(())
    }

    pub fn run(&self) -> Option<&Run> {
        self.run.as_ref().map(|(run, _)| run)
    }

    pub fn missing(&self) -> Result<Missing> {
        let shards = self.run().map_or(0, |run| run.shards);
        let mut ends = Vec::new();
        let mut gaps = Vec::new();
        ends.try_reserve_exact(self.counts.len() + 1).ok().context(NO_MEMORY)?;
        ends.extend(self.counts.keys().copied().chain([shards]));
        ends.sort_unstable();
        let starts = std::iter::once(0).chain(ends.iter().map(|shard| shard.saturating_add(1)));
        for gap in starts.zip(&ends).map(|(start, &end)| start..end).filter(|gap| !gap.is_empty()) {
            gaps.try_reserve(1).ok().context(NO_MEMORY)?;
            gaps.push(gap);
        }
        Ok(Missing { shards, gaps })
    }

    pub fn total(&self) -> Result<u128> {
        let missing = self.missing()?;
        ensure!(missing.shards > 0 && missing.gaps.is_empty(), missing);
        let sum = self.counts.values().try_fold(0u128, |sum, &(count, _)| sum.checked_add(count));
        sum.context("the total does not fit 128 bits")
    }
}

#[derive(Debug)]
pub struct Missing {
    pub shards: u32,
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

impl Display for Missing {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if self.shards == 0 {
            return formatter.write_str("there are no records, so every shard is missing");
        }
        let missing: usize = self.gaps.iter().map(Range::len).sum();
        write!(formatter, "missing {missing} of {} shards:", self.shards)
    }
}

impl std::error::Error for Missing {}
