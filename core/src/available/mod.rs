//! How much more this process can take, as Linux tells it. Other systems lack these files, and give no answer.
//!
//! Nothing here allocates, because it is asked when memory is short.

mod cgroup;
mod files;

use files::number_after;

const KIB: u64 = 1024;

/// The bytes of real memory that the machine and the process's control groups still have. Cache that the kernel can
/// reclaim counts as available, and swap does not.
pub fn pages() -> Option<u64> {
    let machine = number_after(format_args!("/proc/meminfo"), "MemAvailable:");
    machine.map(|kib| kib * KIB).into_iter().chain(cgroup::memory("")).min()
}

/// The bytes of real memory that this process uses now.
pub fn resident() -> Option<u64> {
    Some(number_after(format_args!("/proc/self/status"), "VmRSS:")? * KIB)
}

/// The bytes that are left under `RLIMIT_AS`, if there is such a limit.
pub fn address_space() -> Option<u64> {
    let limit = number_after(format_args!("/proc/self/limits"), "Max address space")?;
    Some(limit.saturating_sub(number_after(format_args!("/proc/self/status"), "VmSize:")? * KIB))
}

/// How many whole CPUs the process's control groups allow.
#[cfg(target_os = "linux")]
pub(crate) fn cpu_quota() -> Option<u64> {
    cgroup::cpus("")
}
