//! A count that survives a crash: it runs shard by shard, and appends each record durably.

use crate::bar::Bar;
use crate::output;
use anyhow::{Context, Result, bail, ensure};
use nqueens::records::{Missing, Record, Run, Tally, lines};
use nqueens::{ErrorKind, Puzzle, Shard, Solver, Split};
use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::ControlFlow::{Break, Continue};
use std::path::Path;
use std::time::{Duration, Instant};

pub fn count(mut solver: Solver, path: &Path, split: Option<Split>, log: Option<Duration>) -> Result<u128> {
    solver.check_shardable()?;
    solver.check_countable()?;
    // The records are those of the total, from which the classes follow.
    let unique = std::mem::take(&mut solver.unique);
    let context = || format!("checkpoint {}", path.display());
    let mut checkpoint = Checkpoint::open(path, &solver.puzzle).with_context(context)?;
    if checkpoint.tally.run().is_none() {
        checkpoint.append(first_shard(&mut solver)?).with_context(context)?;
    }
    solver.split = checkpoint.tally.run().map_or(Ok(solver.split), Run::known_split)?;
    if let Some(split) = split.filter(|&split| split != solver.split) {
        bail!("{}: it has a different split, {}, not {split}", context(), solver.split);
    }
    let Missing { shards, gaps: missing } = checkpoint.tally.missing()?;
    let finished = shards - missing.iter().map(|gap| gap.end - gap.start).sum::<u32>();
    let bar = Bar::resumed(f64::from(finished) / f64::from(shards), log);
    for (index, finished) in missing.into_iter().flatten().zip(finished..) {
        let show = |done| bar.show((f64::from(finished) + done) / f64::from(shards));
        solver.shard = Shard::new(index, shards)?;
        let count = solver.count_with(&mut { show })?;
        checkpoint.append(Record::new(&solver, count)).with_context(context)?;
        let _ = show(1.0);
    }
    let total = crate::commands::checked_total(&checkpoint.tally, false)?;
    Ok(if unique { solver.classes_with(total, &mut |done| bar.show(done))? } else { total })
}

/// How many seconds a shard should take, in a count that takes `whole` seconds. A shard must take much longer than a
/// disk flush, but under a minute even if the estimate is off. Long counts get longer shards, because each shard makes
/// its own lists.
fn aim(whole: f64) -> f64 {
    (whole / 100.0).clamp(2.0, 20.0)
}

/// Chooses the number of shards by trying one, and returns that one's record.
fn first_shard(solver: &mut Solver) -> Result<Record> {
    let mut shards = 1;
    let mut may_coarsen = 3;
    let bar = Bar::new();
    loop {
        solver.shard = Shard::new(shards / 3, shards)?;
        let aim = |seconds: f64| aim(seconds * f64::from(shards));
        let start = Instant::now();
        let mut estimate = 0.0;
        let trial = solver.count_with(&mut |done| {
            let elapsed = start.elapsed().as_secs_f64();
            estimate = if done > 0.0 { elapsed / done } else { elapsed };
            bar.show(done / f64::from(shards))?;
            // Early estimates are too high, as lists are made before anything is counted.
            let is_too_long = estimate > 2.5 * aim(estimate) && elapsed > aim(estimate) / 8.0;
            if is_too_long && shards < u32::MAX { Break(()) } else { Continue(()) }
        });
        let seconds = start.elapsed().as_secs_f64();
        let factor = match trial {
            Err(error) if error.kind() == ErrorKind::Cancelled => estimate / aim(estimate),
            Ok(_) if shards > 1 && seconds < aim(seconds) / 4.0 && may_coarsen > 0 => {
                may_coarsen -= 1;
                (seconds / aim(seconds)).max(1.0 / 8.0)
            }
            trial => return Ok(Record::new(solver, trial?)),
        };
        shards = (f64::from(shards) * factor).ceil() as u32;
    }
}

struct Checkpoint {
    file: File,
    tally: Tally,
}

impl Checkpoint {
    /// Locks and reads the file. It is changed only once it has proved to be this puzzle's checkpoint.
    fn open(path: &Path, puzzle: &Puzzle) -> Result<Self> {
        ensure!(!crate::input::is_stdin(path), "it must be a file, not standard input");
        // Not for appending: on Windows such a file cannot be cut.
        let mut file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        ensure!(file.metadata()?.is_file(), "it is not a regular file");
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => bail!("another run is using it"),
            Err(TryLockError::Error(error)) if has_no_locks(&error) => {
                output::message(format_args!(
                    "warning: {} cannot be locked ({error}), so start no second run on it",
                    path.display()
                ));
            }
            locked => locked.context("cannot lock it")?,
        }
        let mut tally = Tally::default();
        let mut whole_bytes = 0;
        let mut lacks_newline = false;
        tally.start("");
        let written = length_without_last_zeros(&mut file)?;
        let mut lines = lines((&file).take(written)).zip(1..).peekable();
        while let Some((line, number)) = lines.next() {
            let line = line?;
            // Once a record has shown that the file is ours, any unfinished line is left from a crash.
            let is_unfinished = || match tally.run() {
                Some(_) => {
                    Record::is_torn(&line, Some(puzzle)) || !line.ends_with(b"\n") && !line.contains(&b'}')
                }
                None => Record::is_torn(&line, Some(puzzle)) && line.starts_with(b"{"),
            };
            if lines.peek().is_none() && is_unfinished() {
                break;
            }
            tally.add_line(&line, number)?;
            (whole_bytes, lacks_newline) = (whole_bytes + line.len() as u64, !line.ends_with(b"\n"));
        }
        drop(lines);
        tally.start("this run");
        if let Some(run) = tally.run() {
            Run::new(puzzle, run.known_split()?, run.shards)
                .expect(run)
                .context("it is from another count")?;
        }
        if whole_bytes < file.metadata()?.len() {
            file.set_len(whole_bytes)?;
        }
        file.seek(SeekFrom::End(0))?;
        if lacks_newline {
            file.write_all(b"\n")?;
        }
        // A new file survives a power cut only once its folder is on disk. Not every system can do that.
        if let Some(folder) = path.canonicalize()?.parent().and_then(|folder| File::open(folder).ok()) {
            let _ = folder.sync_all();
        }
        Ok(Self { file, tally })
    }

    fn append(&mut self, record: Record) -> Result<()> {
        let line = format!("{record}\n");
        let written = self.file.write_all(line.as_bytes()).and_then(|()| self.file.sync_data());
        written.context("cannot save progress; what it holds is safe, and a new run will resume")?;
        Ok(self.tally.add_line(line.as_bytes(), 0)?)
    }
}

/// Lustre without `flock` says ENOSYS, and NFS without its lock service ENOLCK.
fn has_no_locks(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::Unsupported || cfg!(unix) && error.raw_os_error() == Some(libc::ENOLCK)
}

/// Cuts off the zeros that a power cut can leave at the end of a file, and goes back to the file's start.
fn length_without_last_zeros(file: &mut File) -> io::Result<u64> {
    let mut end = file.metadata()?.len();
    let mut block = [0; 4096];
    while end > 0 {
        let block = &mut block[..end.min(4096) as usize];
        end = file.seek(SeekFrom::Start(end - block.len() as u64))?;
        file.read_exact(block)?;
        if let Some(last) = block.iter().rposition(|&byte| byte != 0) {
            end += last as u64 + 1;
            break;
        }
    }
    file.rewind().map(|()| end)
}
