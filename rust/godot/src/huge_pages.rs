//! Asks Linux for huge pages behind large buffers.
//!
//! A large map's buffers come fresh from the kernel, and touching them 4 KB at a time can take longer than
//! generating. Many distributions hand out huge pages only on request.

use std::alloc::{GlobalAlloc, Layout, System};

const HUGE_PAGE: usize = 2 << 20;

struct HugePages;

#[global_allocator]
static ALLOCATOR: HugePages = HugePages;

fn advised(start: *mut u8, size: usize) -> *mut u8 {
    if size >= 2 * HUGE_PAGE && !start.is_null() {
        let skipped = start.addr().next_multiple_of(HUGE_PAGE) - start.addr();
        let length = (size - skipped) / HUGE_PAGE * HUGE_PAGE;
        // SAFETY: the range lies within the buffer, and the advice changes none of its content. If the kernel
        // refuses, the pages stay small.
        unsafe { libc::madvise(start.add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
    }
    start
}

// SAFETY: every call goes to the system's allocator as it came.
unsafe impl GlobalAlloc for HugePages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        advised(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        advised(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, start: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        unsafe { System.realloc(start, layout, size) }
    }

    unsafe fn dealloc(&self, start: *mut u8, layout: Layout) {
        unsafe { System.dealloc(start, layout) }
    }
}
