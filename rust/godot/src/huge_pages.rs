//! Gives each large buffer huge pages of its own, on Linux.
//!
//! A large map's buffers come fresh from the kernel, and touching them 4 KB at a time can take longer than
//! generating. Many distributions hand out huge pages only on request. The buffers stay out of the C library's heap,
//! because blocks with such an alignment leave gaps there, which remain resident for as long as the game runs.

use libc::{MADV_HUGEPAGE, MAP_ANONYMOUS, MAP_FAILED, MAP_PRIVATE, PROT_READ, PROT_WRITE};
use std::alloc::{GlobalAlloc, Layout, System};
use std::ptr::null_mut;

const HUGE_PAGE: usize = 2 << 20;

struct HugePages;

#[global_allocator]
static ALLOCATOR: HugePages = HugePages;

/// The length in whole huge pages of a buffer that fills more than half of one.
fn mapped_length(layout: Layout) -> Option<usize> {
    (layout.size() > HUGE_PAGE / 2 && layout.align() <= HUGE_PAGE).then(|| layout.size().next_multiple_of(HUGE_PAGE))
}

/// Zeroed memory that starts on a huge page, or null.
fn map(length: usize) -> *mut u8 {
    // SAFETY: only parts of the new mapping are given back, and the advice changes no content.
    unsafe {
        let room =
            libc::mmap(null_mut(), length + HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if room == MAP_FAILED {
            return null_mut();
        }
        let skipped = room.addr().next_multiple_of(HUGE_PAGE) - room.addr();
        let start = room.byte_add(skipped);
        if skipped > 0 {
            libc::munmap(room, skipped);
        }
        libc::munmap(start.byte_add(length), HUGE_PAGE - skipped);
        // If the kernel refuses, the pages stay small.
        libc::madvise(start, length, MADV_HUGEPAGE);
        start.cast()
    }
}

// SAFETY: a buffer's layout alone decides whether it is mapped or the system allocator's, so it goes back where it
// came from. Both give at least the size and alignment asked for.
unsafe impl GlobalAlloc for HugePages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        mapped_length(layout).map_or_else(|| unsafe { System.alloc(layout) }, map)
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        mapped_length(layout).map_or_else(|| unsafe { System.alloc_zeroed(layout) }, map)
    }

    unsafe fn realloc(&self, start: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let resized = unsafe { Layout::from_size_align_unchecked(size, layout.align()) };
        match (mapped_length(layout), mapped_length(resized)) {
            (None, None) => unsafe { System.realloc(start, layout, size) },
            (before, after) if before == after => start,
            _ => unsafe {
                let moved = self.alloc(resized);
                if !moved.is_null() {
                    moved.copy_from_nonoverlapping(start, layout.size().min(size));
                    self.dealloc(start, layout);
                }
                moved
            },
        }
    }

    unsafe fn dealloc(&self, start: *mut u8, layout: Layout) {
        match mapped_length(layout) {
            Some(length) => _ = unsafe { libc::munmap(start.cast(), length) },
            None => unsafe { System.dealloc(start, layout) },
        }
    }
}
