//! How much more `malloc` can give before it fails, or before the kernel kills the process.

use super::boards::malloc;
use crate::available;
use std::ffi::c_void;
use std::ptr::null_mut;

/// The bytes that can be had. It may stop looking for more once it has found `wanted`.
///
/// What is left under `RLIMIT_AS` does not count. There `malloc` fails cleanly, and only it knows the holes in its heap.
pub(super) fn room(wanted: u64) -> u64 {
    let pages =
        available::pages().map(|pages| pages.saturating_add(spare_in_heap(wanted.saturating_sub(pages))));
    pages.unwrap_or(u64::MAX).min(ceiling())
}

/// The bytes, up to about `wanted`, that `malloc` gives out before the process uses more memory.
///
/// An allocator keeps much of what was freed, such as the result of an earlier call, and the kernel counts that as in
/// use. Allocators have no common way to report it. So this takes blocks until the process grows, and frees them again.
fn spare_in_heap(wanted: u64) -> u64 {
    /// The bytes between two looks at the process, each of which takes some microseconds.
    const STEP: u64 = 1 << 20;
    let Some(before) = (wanted > 0).then(available::resident).flatten() else { return 0 };
    let has_grown = || available::resident().is_none_or(|used| used > before + STEP / 2);
    let (mut blocks, mut spare) = (Blocks(null_mut()), 0);
    while spare < wanted.min(before) && blocks.take(STEP) && !has_grown() {
        spare += STEP;
    }
    spare
}

/// A chain of `malloc` blocks, each of which starts with a pointer to the one before.
struct Blocks(*mut *mut c_void);

impl Blocks {
    /// About a page, so that writing the pointers touches nearly every page.
    const BYTES: usize = 4096;

    fn take(&mut self, bytes: u64) -> bool {
        (0..bytes).step_by(Self::BYTES).all(|_| {
            let block = malloc::<*mut c_void>(Self::BYTES / size_of::<usize>());
            if !block.is_null() {
                // SAFETY: the block is fresh, and has room for a pointer.
                unsafe { block.write(std::mem::replace(&mut self.0, block).cast()) };
            }
            !block.is_null()
        })
    }
}

impl Drop for Blocks {
    fn drop(&mut self) {
        while !self.0.is_null() {
            // SAFETY: this type's invariant. Each block is read, and then freed once.
            unsafe {
                let before = self.0.read().cast();
                libc::free(std::mem::replace(&mut self.0, before).cast());
            }
        }
    }
}

/// The least of physical memory and the address space limit. A system without Linux's `/proc` tells no more than this.
#[cfg(any(target_os = "linux", target_os = "macos", target_os = "freebsd"))]
fn ceiling() -> u64 {
    let mut space = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: libc::RLIM_INFINITY };
    // SAFETY: `space` is writable, and stays unlimited if the call fails. `sysconf` takes any name.
    let (pages, page_size) = unsafe {
        libc::getrlimit(libc::RLIMIT_AS, &raw mut space);
        (libc::sysconf(libc::_SC_PHYS_PAGES), libc::sysconf(libc::_SC_PAGESIZE))
    };
    let limits = [i128::from(pages) * i128::from(page_size), i128::from(space.rlim_cur)];
    limits.into_iter().filter_map(|limit| u64::try_from(limit).ok()).fold(u64::MAX, u64::min)
}

#[cfg(not(any(target_os = "linux", target_os = "macos", target_os = "freebsd")))]
fn ceiling() -> u64 {
    u64::MAX
}
