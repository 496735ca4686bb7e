//! The limits of this process's control groups, in version 2 or 1. `top` is "" but in tests.

use super::files::{Path, each_line, number_after};
use std::fmt::{Arguments, Write};

/// The least memory that is left in the group or in any of its ancestors.
pub fn memory(top: &str) -> Option<u64> {
    least(top, "memory", &|group, is_version_1| {
        let read = |file: &str| number_after(format_args!("{group}/memory.{file}"), "");
        let stat = |label: &str| number_after(format_args!("{group}/memory.stat"), label);
        let (limit, usage, reclaimable) = if is_version_1 {
            // That limit covers the ancestors that are not mounted. Most of the kernel's memory is slab that it can reclaim.
            let limit = stat("hierarchical_memory_limit ").or_else(|| read("limit_in_bytes"))?;
            (
                limit,
                read("usage_in_bytes"),
                [stat("total_active_file "), stat("total_inactive_file "), read("kmem.usage_in_bytes")],
            )
        } else {
            (read("max")?, read("current"), ["active_file ", "inactive_file ", "slab_reclaimable "].map(stat))
        };
        Some(limit.saturating_sub(usage.unwrap_or(0).saturating_sub(reclaimable.into_iter().flatten().sum())))
    })
}

/// The least quota, in whole CPUs.
#[cfg(target_os = "linux")]
pub fn cpus(top: &str) -> Option<u64> {
    least(top, "cpu", &|group, is_version_1| {
        let read = |file: &str| number_after(format_args!("{group}/cpu.{file}"), "");
        if is_version_1 {
            return read("cfs_quota_us")?.checked_div(read("cfs_period_us")?);
        }
        let mut cpus = None;
        each_line(format_args!("{group}/cpu.max"), &mut |line| {
            let (quota, period) = line.split_once(' ')?;
            cpus = quota.parse::<u64>().ok()?.checked_div(period.parse().ok()?);
            None
        });
        cpus
    })
}

/// The least that `limit_of` gives for the folder of a controller's group, or for that of an ancestor that is mounted.
fn least(top: &str, controller: &str, limit_of: &dyn Fn(Arguments, bool) -> Option<u64>) -> Option<u64> {
    let mut least = None;
    each_line(format_args!("{top}/proc/self/cgroup"), &mut |membership| {
        let (controllers, group) = membership.split_once(':')?.1.split_once(':')?;
        let version_1 = (!controllers.is_empty()).then_some(controller);
        version_1.is_none_or(|controller| is_among(controllers, controller)).then_some(())?;
        each_line(format_args!("{top}/proc/self/mountinfo"), &mut |mount| {
            let (root, place) = mount_of(mount, version_1)?;
            // A container mounts only its own part of the tree, and `root` says which.
            let below = group.strip_prefix(root.trim_end_matches('/'));
            let below = below.filter(|below| below.is_empty() || below.starts_with('/'))?;
            let groups = std::iter::successors(Some(below), |group| Some(group.rsplit_once('/')?.0));
            let limits =
                groups.filter_map(|group| limit_of(format_args!("{top}{place}{group}"), version_1.is_some()));
            least = limits.chain(least).min();
            None
        })
    });
    least
}

fn is_among(list: &str, name: &str) -> bool {
    list.split(',').any(|item| item == name)
}

/// Reads `36 35 0:30 ROOT PLACE rw shared:1 - KIND source OPTIONS`, if it mounts this controller of version 1, or else
/// version 2.
fn mount_of(line: &str, version_1: Option<&str>) -> Option<(Path, Path)> {
    let (mut head, mut tail) =
        line.split_once(" - ").map(|(head, tail)| (head.split(' '), tail.split(' ')))?;
    let is_wanted = match version_1 {
        Some(controller) => tail.next()? == "cgroup" && is_among(tail.nth(1)?, controller),
        None => tail.next()? == "cgroup2",
    };
    is_wanted.then_some((unescaped(head.nth(3)?)?, unescaped(head.next()?)?))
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
    use super::*;

    fn limit_with(
        limit: fn(&str) -> Option<u64>,
        groups: &str,
        mount: &str,
        files: &[(&str, &str)],
    ) -> Option<u64> {
        let top = tempfile::tempdir().unwrap();
        let mounts = format!("1 0 0:1 / / rw - overlay overlay {}\n{mount}", "layer:".repeat(2000));
        for (name, text) in
            [("proc/self/cgroup", groups), ("proc/self/mountinfo", &mounts)].iter().chain(files)
        {
            let path = top.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, format!("{text}\n")).unwrap();
        }
        limit(top.path().to_str().unwrap())
    }

    #[test]
    fn the_least_limit_of_any_ancestor_counts() {
        let mount = "30 1 0:2 / /cg rw shared:4 - cgroup2 cgroup2 rw";
        let limits =
            [("cg/jobs/mine/memory.max", "max"), ("cg/jobs/memory.max", "5000"), ("cg/memory.max", "9000")];
        assert_eq!(limit_with(memory, "0::/jobs/mine", mount, &limits), Some(5000));
        assert_eq!(limit_with(memory, "0::/jobs/mine", mount, &limits[..1]), None);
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
        assert_eq!(limit_with(memory, "0::/jobs/mine", mount, &files), Some(3130));
        // Another group under the same parent has grown.
        files[4].1 = "8000";
        assert_eq!(limit_with(memory, "0::/jobs/mine", mount, &files), Some(1000));
        files[4].1 = "9100";
        assert_eq!(limit_with(memory, "0::/jobs/mine", mount, &files), Some(0));
    }

    #[test]
    fn a_mount_that_is_not_rooted_at_the_top_is_followed() {
        let mount = r"30 1 0:2 /pods/a\040b /my\040groups rw - cgroup2 none rw";
        let limits = [("my groups/job/memory.max", "3000"), ("my groups/memory.max", "max")];
        assert_eq!(limit_with(memory, "0::/pods/a b/job", mount, &limits), Some(3000));
        assert_eq!(limit_with(memory, "0::/pods/a bc/job", mount, &limits), None);
    }

    #[test]
    fn version_1_is_read_from_the_memory_controller_s_mount() {
        let mounts = "30 1 0:2 /docker/abc /cpu rw - cgroup cgroup rw,cpu\n31 1 0:3 /docker/abc /mem rw - cgroup cgroup rw,memory";
        let limits = [
            ("cpu/memory.limit_in_bytes", "1"),
            ("mem/memory.limit_in_bytes", "7000"),
            ("mem/memory.usage_in_bytes", "6000"),
            (
                "mem/memory.stat",
                "active_file 1\ntotal_inactive_file 200\ntotal_active_file 300\nhierarchical_memory_limit 6900",
            ),
            ("mem/memory.kmem.usage_in_bytes", "40"),
        ];
        assert_eq!(
            limit_with(memory, "5:cpu:/docker/abc\n4:blkio,memory:/docker/abc", mounts, &limits),
            Some(1440)
        );
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_quota_limits_the_cpus() {
        let mounts = "30 1 0:2 / /cg rw - cgroup2 none rw\n31 1 0:3 / /old rw - cgroup cgroup rw,cpu,cpuacct";
        let files = [
            ("cg/job/cpu.max", "max 100"),
            ("cg/cpu.max", "350 100"),
            ("old/job/cpu.cfs_quota_us", "500"),
            ("old/job/cpu.cfs_period_us", "100"),
            ("old/cpu.cfs_quota_us", "-1"),
        ];
        let found = ["0::/job", "2:cpu,cpuacct:/job", "2:cpuset:/job"]
            .map(|groups| limit_with(cpus, groups, mounts, &files));
        assert_eq!(found, [Some(3), Some(5), None]);
    }
}
