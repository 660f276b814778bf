//! Finding elements and runs of them.

/// Elements that are tested together, without a branch between them.
const GROUP: usize = 16;
const GROUPS_IN_BLOCK: usize = 4;

/// A Latin-1 or a UTF-16 character.
pub trait Unit: Copy + Into<u16> {}
impl Unit for u8 {}
impl Unit for u16 {}

/// The C library has chosen its loop for the processor already, and adds nothing to an executable.
#[inline]
pub fn find_byte(bytes: &[u8], wanted: u8) -> Option<usize> {
    // SAFETY: the range is the slice's.
    let found = unsafe { libc::memchr(bytes.as_ptr().cast(), wanted.into(), bytes.len()) };
    (!found.is_null()).then(|| found as usize - bytes.as_ptr() as usize)
}

#[inline(always)]
fn group<E, const N: usize>(elements: &[E], at: usize) -> &[E; N] {
    debug_assert!(at + N <= elements.len());
    // SAFETY: `first_pair` has compared the lengths.
    unsafe { &*elements.as_ptr().add(at).cast() }
}

/// The first index whose two elements `stop` it, or else the shorter length.
#[inline(always)]
pub fn first_pair<L: Copy, R: Copy>(
    left: &[L],
    right: &[R],
    has_vectors: bool,
    stops: impl Fn(L, R) -> bool,
) -> usize {
    const BLOCK: usize = GROUP * GROUPS_IN_BLOCK;
    let (count, mut at) = (left.len().min(right.len()), 0);
    if count < GROUP || !has_vectors {
        while at < count && !stops(left[at], right[at]) {
            at += 1;
        }
        return at;
    }
    while at + BLOCK < count {
        let (left, right, mut any) = (group::<L, BLOCK>(left, at), group::<R, BLOCK>(right, at), false);
        for lane in 0..BLOCK {
            any |= stops(left[lane], right[lane]);
        }
        if any {
            break;
        }
        at += BLOCK;
    }
    while at < count {
        // The last group overlaps the one before.
        at = at.min(count - GROUP);
        let (left, right, mut flags) =
            (group::<L, GROUP>(left, at), group::<R, GROUP>(right, at), [0; GROUP]);
        for lane in 0..GROUP {
            flags[lane] = if stops(left[lane], right[lane]) { u8::MAX } else { 0 };
        }
        if let Some(lane) = first_flag(flags) {
            return at + lane;
        }
        at += GROUP;
    }
    count
}

#[inline(always)]
fn first_flag(flags: [u8; GROUP]) -> Option<usize> {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has the instruction, and any bits are a vector.
    let (bits, width) = (
        unsafe {
            std::arch::x86_64::_mm_movemask_epi8(
                std::mem::transmute::<[u8; GROUP], std::arch::x86_64::__m128i>(flags),
            )
        },
        1,
    );
    #[cfg(not(target_arch = "x86_64"))]
    let (bits, width) = (u128::from_le_bytes(flags), u8::BITS);
    (bits != 0).then(|| (bits.trailing_zeros() / width) as usize)
}

/// It looks for the run's first and last units together, which needs no tables and leaves few places to compare.
#[inline(always)]
pub fn find_run<T: Unit, R: Unit>(text: &[T], run: &[R], has_vectors: bool) -> Option<usize> {
    let (first, last) = ((*run.first()?).into(), (*run.last()?).into());
    let (ends, mut at) = (text.get(run.len() - 1..)?, 0);
    loop {
        let are_ends = |start: T, end: T| (start.into() == first) & (end.into() == last);
        at += first_pair(&text[at..], &ends[at..], has_vectors, are_ends);
        if at == ends.len() {
            return None;
        }
        if first_pair(&text[at..], run, has_vectors, |found, wanted| found.into() != wanted.into())
            == run.len()
        {
            return Some(at);
        }
        at += 1;
    }
}
