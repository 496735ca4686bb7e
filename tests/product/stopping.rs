//! Wherever the program is stopped, its output ends on a whole record.

#![cfg(target_os = "linux")]

use crate::common::{Folder, program};
use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::process::Command;

/// Whether an output is whole.
type Test = fn(&str) -> bool;

const ENDLESS: [(&str, Test); 6] = [
    ("sample 10 --limit 1000000000000 --format jsonl", |text| text.ends_with("]]}\n")),
    ("sample 10 --limit 1000000000000 --format json", |text| {
        text.ends_with("\"]]\n") && text.matches("]]").count() == 1
    }),
    ("solve 20", |text| (text.len() + 1) % (20 * 21 + 1) == 0),
    ("solve 20 --format columns", |text| text.len() % 50 == 0),
    ("generate 16 --limit 1000000000 --format json", |text| text.ends_with("\"]]\n")),
    ("generate 16 --limit 1000000000 --format html", |text| text.ends_with("</div>\n</body></html>\n")),
];

#[test]
fn a_timeout_leaves_whole_records() {
    for (args, is_whole) in ENDLESS {
        let (status, output, _) = Folder::new().run(&format!("{args} --timeout 0.3"), "");
        assert!(status == 3 && (is_whole(&output) || ["", "[]\n"].contains(&&*output)), "{args}");
    }
}

#[test]
fn a_signal_leaves_whole_records() {
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
        for (args, is_whole) in ENDLESS {
            // The test itself may have been started with SIGINT ignored.
            let mut command = Command::new("env");
            command.args(["--default-signal", program()]).args(args.split(' '));
            let mut child = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
            let mut stdout = child.stdout.take().unwrap();
            let mut output = vec![0; 10_000];
            stdout.read_exact(&mut output).unwrap();
            assert!(Folder::new().shell(&format!("kill -{signal} {}", child.id())).status.success());
            stdout.read_to_end(&mut output).unwrap();
            assert_eq!(child.wait().unwrap().signal(), Some(signal), "{args}");
            assert!(is_whole(str::from_utf8(&output).unwrap()), "{args}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn too_little_memory_is_an_error() {
    let folder = Folder::new();
    folder.write("entry", r#"{"id":1,"n":3000000,"queens":[]}"#);
    let mut statuses = Vec::new();
    for kibibytes in (16_000..=40_000).step_by(4_000).chain([400_000]) {
        let output = folder.shell(&format!("ulimit -v {kibibytes} && exec \"$0\" find entry --format jsonl"));
        let is_refused = output.stdout.is_empty() && output.stderr.ends_with(b"there is not enough memory\n");
        assert!(is_refused || output.stdout.ends_with(b"]}\n"), "{kibibytes}: {:?}", output.status);
        statuses.push(output.status.code());
    }
    statuses.dedup();
    assert_eq!(statuses, [Some(2), Some(0)]);
}
