//! Shard records, `merge` and checkpoints.

use crate::common::Folder;
use fastrand::Rng;
use sha2::{Digest, Sha256};
use std::io::{BufRead, BufReader};
use std::process::Command;
use std::time::Duration;

/// Written by the first release. Every later one must read these, and write the same.
const PLAIN: &str = include_str!("../fixtures/format-1-plain.jsonl");
const CONSTRAINED: &str = include_str!("../fixtures/format-1-constrained.jsonl");
const PUZZLE: &str = include_str!("../fixtures/format-1-puzzle.txt");

fn plain_lines(range: std::ops::Range<usize>) -> String {
    PLAIN.split_inclusive('\n').collect::<Vec<_>>()[range].concat()
}

/// A record with a right checksum, made as `docs/formats.md` says.
fn forged(split: &str, shard: u32, shards: u32, count: u128) -> String {
    let puzzle = &format!("{:x}", Sha256::digest("n 13 queens blocked"))[..16];
    let checksum =
        &format!("{:x}", Sha256::digest(format!("1 13 {puzzle} {split} {shard} {shards} {count}")))[..16];
    let head = format!(r#""format":1,"n":13,"puzzle":"{puzzle}","split":"{split}""#);
    format!(
        "{{{head},\"shard\":{shard},\"shards\":{shards},\"count\":\"{count}\",\"checksum\":\"{checksum}\"}}\n"
    )
}

#[test]
fn stored_records_are_read_and_written_unchanged() {
    let folder = Folder::new();
    folder.write("puzzle", PUZZLE);
    for (board, stored) in [("13", PLAIN), ("puzzle", CONSTRAINED)] {
        let shards = stored.lines().count();
        let written: String =
            (0..shards).map(|index| folder.ok(&format!("count {board} --shard {index}/{shards}"))).collect();
        assert_eq!(written, stored);
        folder.write("stored", stored);
        let total = folder.ok(&format!("count {board}"));
        assert_eq!(folder.ok("merge stored"), total);
        assert_eq!(folder.ok(&format!("count {board} --checkpoint stored")), total);
        assert_eq!(folder.read("stored"), stored);
    }
}

#[test]
fn a_puzzle_s_identity_does_not_depend_on_its_spelling() {
    let folder = Folder::new();
    folder.write("grid", ".Q..\n....\nx...\n...x");
    folder.write("letting", "letting n = 4 letting blocks = [[4,4],[3,1],[4,4]] letting init = [[0,1]]");
    assert_eq!(folder.ok("count grid --shard 0/2"), folder.ok("count letting --shard 0/2"));
}

#[test]
fn merge_takes_any_order_and_repeats_that_agree() {
    let folder = Folder::new();
    folder.write("late", format!("\u{feff}{}\n", plain_lines(3..8)).replace('\n', "\r\n"));
    folder.write("empty", "");
    assert_eq!(
        folder.run("merge late empty - late", &plain_lines(0..5)),
        (0, "73712\n".into(), String::new())
    );
}

#[test]
fn merge_reads_utf16_and_folders() {
    let folder = Folder::new();
    let units = |lines| {
        Vec::from_iter(format!("\u{feff}{}", plain_lines(lines)).replace('\n', "\r\n").encode_utf16())
    };
    folder.write("a.json", Vec::from_iter(units(0..3).into_iter().flat_map(u16::to_le_bytes)));
    folder.write("b.record", Vec::from_iter(units(3..8).into_iter().flat_map(u16::to_be_bytes)));
    folder.write("b.record.err", "a log");
    assert_eq!([folder.ok("merge a.json b.record"), folder.ok("merge .")], ["73712\n"; 2]);
}

#[test]
fn merge_says_what_is_left_of_one_count_and_refuses_any_other() {
    let folder = Folder::new();
    folder.write("empty.json", "");
    assert!(folder.ok("merge . --puzzle 13 --shards 010 --todo").ends_with("-1\n0-9\n"));
    folder.fails("merge . --puzzle 13 --shards 8", 1, "\n0-7\n");
    folder.write("some.json", plain_lines(1..7));
    assert_eq!(folder.ok("merge . --puzzle 13 --shards 8 --todo"), "ring-1\n0,7\n");
    folder.write("edited", "letting n = 13 letting blocks = [[1,1]]");
    folder.fails(
        "merge . --puzzle edited --shards 8 --todo",
        2,
        "some.json, line 1 is from another count: a different puzzle",
    );
    folder.fails("merge . --puzzle 13 --shards 9", 2, "different split");
    folder.write("rest.json", PLAIN);
    assert_eq!(folder.ok("merge . --puzzle 13 --shards 8 --todo"), "ring-1\n\n");
    assert_eq!(folder.ok("merge . --puzzle 13 --shards 8"), "73712\n");
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn a_file_system_with_no_locks_gets_a_warning() {
    let folder = Folder::new();
    folder.write("stub.c", "#include <errno.h>\nint flock(int file, int how) { errno = ENOSYS; return -1; }");
    let flags = ["-shared", "-fPIC", "stub.c", "-o", "stub.so"];
    assert!(Command::new("cc").args(flags).current_dir(&folder.0).status().unwrap().success());
    let output =
        folder.command("count 8 --checkpoint saved").env("LD_PRELOAD", "./stub.so").output().unwrap();
    assert!(output.stdout == b"92\n" && String::from_utf8_lossy(&output.stderr).contains("cannot be locked"));
}

#[test]
fn merge_sums_in_128_bits() {
    let folder = Folder::new();
    folder.write("wide", forged("ring-1", 0, 2, u64::MAX.into()) + &forged("ring-1", 1, 2, 1));
    assert_eq!(folder.ok("merge wide"), "18446744073709551616\n");
    folder.write("wider", forged("ring-1", 0, 2, u128::MAX) + &forged("ring-1", 1, 2, 1));
    folder.fails("merge wider", 2, "128 bits");
}

#[test]
fn merge_lists_missing_shards_for_sbatch() {
    let folder = Folder::new();
    folder.write("some", plain_lines(1..2) + &plain_lines(4..5) + &plain_lines(6..7));
    assert_eq!(folder.fails("merge some", 1, "missing 5 of 8").lines().last(), Some("0,2-3,5,7"));
    folder.write("vast", forged("ring-1", u32::MAX - 1, u32::MAX, 0));
    folder.fails("merge vast", 1, "\n0-4294967293\n");
    folder.fails("merge -", 1, "no records");
}

#[test]
fn merge_refuses_what_does_not_belong_and_names_its_line() {
    let folder = Folder::new();
    folder.write("good", PLAIN);
    for (line, cause) in [
        (plain_lines(0..1).replace("\"count\":\"", "\"count\":\"1"), "checksum"),
        (format!("{}\n{}", &plain_lines(0..1)[..60], plain_lines(1..2)), "damaged"),
        (plain_lines(0..1).replace("\"format\":1", "\"format\":2"), "format 2"),
        ("x".repeat(5000), "too long"),
        (CONSTRAINED.into(), "different puzzle"),
        (forged("ring-1", 0, 9, 0), "different split"),
        (forged("other", 0, 8, 0), "different split"),
        (forged("ring-1", 8, 8, 0), "no shard 8"),
        (forged("ring-1", 2, 8, 5), "in good, line 3"),
    ] {
        folder.write("bad", plain_lines(0..1) + &line);
        assert!(folder.fails("merge good bad", 2, cause).contains("bad, line 2"));
    }
}

#[test]
fn a_record_cannot_put_control_characters_in_a_message() {
    let folder = Folder::new();
    let odd_split = forged("\x1b[2J\n", 0, 8, 0).replacen("\x1b[2J\n", "\\u001b[2J\\n", 1);
    for line in [odd_split, "{\"format\":1,\"\\u001b[2J\\n\":0}".into()] {
        folder.write("odd", plain_lines(0..1) + &line);
        assert!(!folder.fails("merge odd", 2, "\\u{1b}[2J\\n").trim_end().contains(char::is_control));
    }
}

#[test]
fn a_total_that_is_wrong_modulo_8_is_refused_and_its_records_are_kept() {
    let folder = Folder::new();
    for wrong in 73713..73720 {
        folder.write("wrong", forged("ring-1", 0, 1, wrong));
        folder.fails("merge wrong", 2, "modulo 8");
        folder.fails("count 13 --checkpoint wrong", 2, "modulo 8");
        assert_eq!(folder.read("wrong"), forged("ring-1", 0, 1, wrong));
    }
    folder.write("plain", PLAIN);
    assert_eq!(folder.ok("merge plain --verify"), "73712\n");
    folder.write("constrained", CONSTRAINED);
    folder.fails("merge constrained --verify", 2, "needs a plain board");
}

#[test]
fn a_torn_last_line_is_a_missing_shard() {
    let folder = Folder::new();
    for zeros in ["", &"\0".repeat(5000)] {
        folder.write("torn", plain_lines(0..7) + &plain_lines(7..8)[..60] + zeros);
        let (status, _, said) = folder.run("merge torn", "");
        assert!(
            status == 1
                && said.contains("line 8 is cut short")
                && said.ends_with("missing 1 of 8 shards:\n7\n"),
            "{said}"
        );
    }
}

#[test]
fn a_damaged_file_never_gives_a_wrong_total() {
    let (folder, mut rng) = (Folder::new(), Rng::with_seed(7));
    for _ in 0..200 {
        let mut text = PLAIN.as_bytes().to_vec();
        text[rng.usize(..PLAIN.len())] = if rng.bool() { rng.u8(b'0'..=b'9') } else { rng.u8(..) };
        folder.write("damaged", text);
        let (status, output, _) = folder.run("merge damaged", "");
        assert!(matches!((status, output.as_str()), (0, "73712\n") | (1 | 2, "")));
    }
}

#[test]
fn a_checkpoint_resumes_from_any_torn_length() {
    let folder = Folder::new();
    let zeros = "\0".repeat(10_000);
    let lengths = (0..plain_lines(0..2).len()).step_by(3).chain(PLAIN.len() - 3..=PLAIN.len());
    for (length, tail) in lengths.map(|length| (length, "")).chain([
        (200, "\0\0\0"),
        (200, "\n"),
        (plain_lines(0..1).len(), "\0\0"),
        (plain_lines(0..1).len() - 1, "\0"),
        (0, &zeros),
        (50, &zeros),
        (200, &zeros),
        (PLAIN.len(), &zeros),
    ]) {
        folder.write("torn", format!("{}{tail}", &PLAIN[..length]));
        assert_eq!(
            [folder.ok("count 13 --checkpoint torn"), folder.ok("merge torn")],
            ["73712\n"; 2],
            "{length}"
        );
    }
}

#[test]
fn a_checkpoint_with_a_stray_message_resumes() {
    let folder = Folder::new();
    for records in [0, 3] {
        folder.write("saved", plain_lines(0..records) + "nqueens: timed out before the end of the search\n");
        assert_eq!([folder.ok("count 13 --checkpoint saved"), folder.ok("merge saved")], ["73712\n"; 2]);
    }
}

#[test]
fn a_checkpoint_trusts_its_records_and_counts_only_the_rest() {
    let folder = Folder::new();
    folder.write("saved", forged("ring-1", 0, 2, 1_000_007) + &forged("ring-1", 1, 2, 1));
    assert_eq!(folder.ok("count 13 --checkpoint saved"), "1000008\n");
}

#[test]
#[ignore = "slow"]
fn a_killed_run_resumes_and_a_second_run_is_kept_out() {
    let folder = Folder::new();
    folder.write("saved", folder.ok("count 18 --shard 7/300 --split ring-1"));
    for lines in [5, 20, 40] {
        let mut child = folder.command("count 18 --threads 1 --checkpoint saved").spawn().unwrap();
        while folder.read("saved").lines().count() < lines {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::sleep(Duration::from_millis(2));
        }
        child.kill().unwrap();
        child.wait().unwrap();
    }
    let (holder, before) =
        (std::fs::File::open(folder.0.path().join("saved")).unwrap(), folder.read("saved"));
    holder.lock().unwrap();
    folder.fails("count 18 --checkpoint saved", 2, "another run");
    holder.unlock().unwrap();
    assert_eq!(folder.read("saved"), before);
    assert_eq!(folder.ok("count 18 --checkpoint saved"), "666090624\n");
    assert_eq!(folder.read("saved").lines().count(), 300);
}

#[test]
fn a_new_checkpoint_takes_the_faster_split_and_an_old_one_keeps_its_own() {
    let folder = Folder::new();
    assert_eq!(folder.ok("count 16 --unique --checkpoint new"), "1846955\n");
    assert!(folder.read("new").contains("colour-1") && folder.ok("merge new") == "14772512\n");
    folder.write("old", folder.ok("count 16 --shard 1/3 --split ring-1"));
    folder.fails("count 16 --checkpoint old --split colour-1", 2, "different split");
    assert_eq!(folder.ok("count 16 --checkpoint old"), "14772512\n");
    assert_eq!(folder.read("old").matches("ring-1").count(), 3);
    folder.write(
        "mixed",
        folder.ok("count 16 --shard 0/2 --split ring-1") + &folder.ok("count 16 --shard 1/2"),
    );
    folder.fails("merge mixed", 2, "count the missing shards with --split ring-1");
    assert_eq!(folder.ok("merge - --puzzle 16 --shards 2 --todo"), "colour-1\n0-1\n");
}

#[test]
fn a_long_count_logs_its_progress() {
    let mut child = Folder::new().command("count 25 --progress 0.1").current_dir(".").spawn().unwrap();
    let lines =
        Vec::from_iter(BufReader::new(child.stderr.take().unwrap()).lines().take(2).map(Result::unwrap));
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(lines.len() == 2 && lines.iter().all(|line| line.contains("% done after")), "{lines:?}");
}

#[test]
#[ignore = "slow"]
fn a_long_count_is_cut_into_shards_by_itself() {
    let folder = Folder::new();
    folder.write("saved", "");
    let mut child = folder.command("count 23 --threads 1 --checkpoint saved").spawn().unwrap();
    while !folder.read("saved").ends_with('\n') {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(20));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    folder.fails("merge saved", 1, "missing");
}

#[test]
fn a_foreign_file_is_refused_and_left_untouched() {
    let folder = Folder::new();
    let damaged = plain_lines(0..1) + &PLAIN[..50] + "\n" + &plain_lines(2..3);
    let torn_other = &CONSTRAINED[..CONSTRAINED.len() - 9];
    for text in [
        CONSTRAINED,
        torn_other,
        &CONSTRAINED[..70],
        &damaged,
        &forged("other", 0, 8, 0),
        "notes",
        "notes\n",
        "{\"a\": 1}",
        "\0\0notes",
    ] {
        folder.write("foreign", text);
        folder.fails("count 13 --checkpoint foreign", 2, "checkpoint foreign");
        assert_eq!(folder.read("foreign"), text);
    }
    for (args, cause) in [
        ("13 --shard 0/2", "cannot be used with"),
        ("13 --memory 1M", "at least 4 MiB"),
        ("33", "stop at n = 32"),
    ] {
        let (status, _, said) = folder.run(&format!("count {args} --checkpoint new"), "");
        assert!(status == 2 && said.contains(cause), "{said}");
        assert!(!folder.0.path().join("new").exists());
    }
    folder.fails("count 13 --shard 2/2", 2, "no shard 2 of 2");
}

#[test]
fn a_checkpoint_that_cannot_grow_is_an_error_and_resumes_later() {
    let folder = Folder::new();
    folder.write("saved", plain_lines(0..1));
    // A file size limit fails a write part way, as a full disk does.
    let output = folder.shell("trap '' XFSZ; ulimit -f 1; exec \"$0\" count 13 --checkpoint saved");
    assert!(output.status.code() == Some(2) && output.stdout.is_empty());
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot save progress"));
    assert_eq!(folder.ok("count 13 --checkpoint saved"), "73712\n");
}
