//! The memory that is still available in this process's control group, in version 2 or 1.

use super::files::{Path, each_line, number_after};
use std::fmt::Write;

/// What one version of control groups calls things.
struct Names {
    file_system: &'static str,
    limit: &'static str,
    usage: &'static str,
    /// The lines of `memory.stat` for the part of the usage that the kernel can reclaim.
    cache: &'static [&'static str],
}

const VERSION_2: Names = Names {
    file_system: "cgroup2",
    limit: "memory.max",
    usage: "memory.current",
    cache: &["active_file ", "inactive_file ", "slab_reclaimable "],
};
const VERSION_1: Names = Names {
    file_system: "cgroup",
    limit: "memory.limit_in_bytes",
    usage: "memory.usage_in_bytes",
    cache: &["total_active_file ", "total_inactive_file "],
};

/// The least that is left in the group or in any of its ancestors that is mounted. `top` is "" but in tests.
pub fn available(top: &str) -> Option<u64> {
    let mut least = None;
    each_line(format_args!("{top}/proc/self/cgroup"), &mut |membership| {
        let (controllers, group) = membership.split_once(':')?.1.split_once(':')?;
        let names = match controllers {
            "" => &VERSION_2,
            _ if has_memory(controllers) => &VERSION_1,
            _ => return None,
        };
        each_line(format_args!("{top}/proc/self/mountinfo"), &mut |mount| {
            let (root, place) = mount_of(mount, names.file_system)?;
            // A container mounts only its own part of the tree, and `root` says which.
            let below = group.strip_prefix(root.trim_end_matches('/'));
            let below = below.filter(|below| below.is_empty() || below.starts_with('/'))?;
            for group in std::iter::successors(Some(below), |group| Some(group.rsplit_once('/')?.0)) {
                let read =
                    |file: &str, label: &str| number_after(format_args!("{top}{place}{group}/{file}"), label);
                let Some(limit) = read(names.limit, "") else { continue };
                let cache = names.cache.iter().filter_map(|label| read("memory.stat", label)).sum();
                let held = read(names.usage, "").unwrap_or(0).saturating_sub(cache);
                least = least.into_iter().chain([limit.saturating_sub(held)]).min();
            }
            None
        })
    });
    least
}

fn has_memory(list: &str) -> bool {
    list.split(',').any(|name| name == "memory")
}

/// Reads `36 35 0:30 ROOT PLACE rw shared:1 - KIND source OPTIONS`, if it is a mount with memory limits.
fn mount_of(line: &str, kind: &str) -> Option<(Path, Path)> {
    let (mut head, mut tail) =
        line.split_once(" - ").map(|(head, tail)| (head.split(' '), tail.split(' ')))?;
    if tail.next()? != kind || kind == "cgroup" && !has_memory(tail.nth(1)?) {
        return None;
    }
    Some((unescaped(head.nth(3)?)?, unescaped(head.next()?)?))
}

/// The kernel writes a space or a backslash as a backslash and three octal digits.
fn unescaped(text: &str) -> Option<Path> {
    let mut pieces = text.split('\\');
    let mut path = Path::from(pieces.next()?).ok()?;
    for piece in pieces {
        let (digits, rest) = piece.split_at_checked(3)?;
        write!(path, "{}{rest}", char::from(u8::from_str_radix(digits, 8).ok()?)).ok()?;
    }
    Some(path)
}

#[cfg(test)]
mod tests {
    fn available_with(groups: &str, mount: &str, files: &[(&str, &str)]) -> Option<u64> {
        let top = tempfile::tempdir().unwrap();
        let mounts = format!("1 0 0:1 / / rw - overlay overlay {}\n{mount}", "layer:".repeat(2000));
        for (name, text) in
            [("proc/self/cgroup", groups), ("proc/self/mountinfo", &mounts)].iter().chain(files)
        {
            let path = top.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, format!("{text}\n")).unwrap();
        }
        super::available(top.path().to_str().unwrap())
    }

    #[test]
    fn the_least_limit_of_any_ancestor_counts() {
        let mount = "30 1 0:2 / /cg rw shared:4 - cgroup2 cgroup2 rw";
        let limits =
            [("cg/jobs/mine/memory.max", "max"), ("cg/jobs/memory.max", "5000"), ("cg/memory.max", "9000")];
        assert_eq!(available_with("0::/jobs/mine", mount, &limits), Some(5000));
        assert_eq!(available_with("0::/jobs/mine", mount, &limits[..1]), None);
    }

    #[test]
    fn memory_in_use_counts_but_cache_does_not() {
        let mount = "30 1 0:2 / /cg rw - cgroup2 cgroup2 rw";
        let mut files = [
            ("cg/jobs/mine/memory.max", "5000"),
            ("cg/jobs/mine/memory.current", "4900"),
            (
                "cg/jobs/mine/memory.stat",
                "file 3500\nshmem 500\ninactive_file 1000\nactive_file 2000\nslab_reclaimable 30",
            ),
            ("cg/jobs/memory.max", "9000"),
            ("cg/jobs/memory.current", "5000"),
        ];
        assert_eq!(available_with("0::/jobs/mine", mount, &files), Some(3130));
        // Another group under the same parent has grown.
        files[4].1 = "8000";
        assert_eq!(available_with("0::/jobs/mine", mount, &files), Some(1000));
        files[4].1 = "9100";
        assert_eq!(available_with("0::/jobs/mine", mount, &files), Some(0));
    }

    #[test]
    fn a_mount_that_is_not_rooted_at_the_top_is_followed() {
        let mount = r"30 1 0:2 /pods/a\040b /my\040groups rw - cgroup2 none rw";
        let limits = [("my groups/job/memory.max", "3000"), ("my groups/memory.max", "max")];
        assert_eq!(available_with("0::/pods/a b/job", mount, &limits), Some(3000));
        assert_eq!(available_with("0::/pods/a bc/job", mount, &limits), None);
    }

    #[test]
    fn version_1_is_read_from_the_memory_controller_s_mount() {
        let mounts = "30 1 0:2 /docker/abc /cpu rw - cgroup cgroup rw,cpu\n31 1 0:3 /docker/abc /mem rw - cgroup cgroup rw,memory";
        let limits = [
            ("cpu/memory.limit_in_bytes", "1"),
            ("mem/memory.limit_in_bytes", "7000"),
            ("mem/memory.usage_in_bytes", "6000"),
            ("mem/memory.stat", "active_file 1\ntotal_inactive_file 200\ntotal_active_file 300"),
        ];
        assert_eq!(
            available_with("5:cpu:/docker/abc\n4:blkio,memory:/docker/abc", mounts, &limits),
            Some(1500)
        );
    }
}
