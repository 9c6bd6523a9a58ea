//! Asks Linux for huge pages behind large buffers.
//!
//! A large map's buffers come fresh from the kernel, and touching them 4 KB at a time can take longer than
//! generating. Many distributions hand out huge pages only on request.

use std::alloc::{GlobalAlloc, Layout, System};

const HUGE_PAGE: usize = 2 << 20;

struct HugePages;

#[global_allocator]
static ALLOCATOR: HugePages = HugePages;

/// The whole huge pages that a buffer gets, if it fills more than half of one.
fn in_huge_pages(layout: Layout) -> Option<Layout> {
    let aligned = layout.align_to(HUGE_PAGE).ok().filter(|_| is_large(layout.size()));
    aligned.map(|layout| layout.pad_to_align())
}

fn is_large(size: usize) -> bool {
    size > HUGE_PAGE / 2
}

// SAFETY: every buffer comes from the system's allocator with at least the size and alignment asked for, and goes
// back with the layout it came with.
unsafe impl GlobalAlloc for HugePages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let Some(pages) = in_huge_pages(layout) else { return unsafe { System.alloc(layout) } };
        let start = unsafe { System.alloc(pages) };
        if !start.is_null() {
            // The advice changes no content. If the kernel refuses, the pages stay small.
            unsafe { libc::madvise(start.cast(), pages.size(), libc::MADV_HUGEPAGE) };
        }
        start
    }

    unsafe fn realloc(&self, start: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if !is_large(layout.size().max(size)) {
            return unsafe { System.realloc(start, layout, size) };
        }
        unsafe {
            let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(start, layout.size().min(size));
                self.dealloc(start, layout);
            }
            moved
        }
    }

    unsafe fn dealloc(&self, start: *mut u8, layout: Layout) {
        unsafe { System.dealloc(start, in_huge_pages(layout).unwrap_or(layout)) }
    }
}
