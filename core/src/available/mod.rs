//! How much more memory this process can take, as Linux tells it. Other systems lack these files, and give no answer.
//!
//! Nothing here allocates, because it is asked when memory is short.

mod cgroup;
mod files;

use files::number_after;

const KIB: u64 = 1024;

/// Something that a process uses up when it takes memory.
#[derive(Clone, Copy, Debug)]
pub enum Resource {
    /// Pages of real memory. The machine and the process's control groups limit them.
    Pages,
    /// Addresses, touched or not. `RLIMIT_AS` limits them.
    AddressSpace,
}

impl Resource {
    /// Every resource.
    pub const ALL: [Self; 2] = [Self::Pages, Self::AddressSpace];

    /// The bytes that are still available, or `None` if no limit is known. Cache that the kernel can reclaim counts
    /// as available, and swap does not.
    pub fn available(self) -> Option<u64> {
        match self {
            Self::Pages => {
                let machine = number_after(format_args!("/proc/meminfo"), "MemAvailable:");
                machine.map(|kib| kib * KIB).into_iter().chain(cgroup::available("")).min()
            }
            Self::AddressSpace => {
                let limit = number_after(format_args!("/proc/self/limits"), "Max address space")?;
                Some(limit.saturating_sub(self.used()?))
            }
        }
    }

    /// The bytes that this process uses now.
    pub fn used(self) -> Option<u64> {
        let label = match self {
            Self::Pages => "VmRSS:",
            Self::AddressSpace => "VmSize:",
        };
        Some(number_after(format_args!("/proc/self/status"), label)? * KIB)
    }
}
