//! Asking for memory before it is needed.

/// Starts to bring a value into the cache. It changes no result.
#[inline]
pub(crate) fn prefetch<T: ?Sized>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        const LINE: usize = 64;
        let (start, size) = (std::ptr::from_ref(value).cast::<i8>(), size_of_val(value));
        for offset in (0..size).step_by(LINE).chain([size.saturating_sub(1)]) {
            // Ten thousand agents do not fit in the cache, and wait for memory without it.
            // SAFETY: every x86-64 processor has the instruction, and it cannot fault.
            #[allow(unsafe_code)]
            unsafe {
                _mm_prefetch::<_MM_HINT_T0>(start.wrapping_add(offset));
            }
        }
    }
    let _ = value;
}
