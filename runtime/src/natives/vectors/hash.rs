//! Java's polynomial hash. The products of a group are independent, which a chain of `31 * hash` is not.

const GROUP: usize = 16;

/// The powers of 31, descending to the zeroth.
static POWERS: [i32; GROUP + 1] = {
    let (mut powers, mut index) = ([1_i32; GROUP + 1], GROUP);
    while index > 0 {
        powers[index - 1] = powers[index].wrapping_mul(31);
        index -= 1;
    }
    powers
};

#[inline(always)]
pub fn hash<E: Copy + Into<i32>>(elements: &[E], initial: i32, has_vectors: bool) -> i32 {
    let step = |hash: i32, element: &E| hash.wrapping_mul(31).wrapping_add((*element).into());
    let Some(last) = elements.last_chunk::<GROUP>().filter(|_| has_vectors) else {
        // Unrolled, this loop would be as large as all the rest.
        return elements.iter().map(std::hint::black_box).fold(initial, step);
    };
    // Each lane has the hash of every sixteenth element, and the last lane starts with the initial value.
    let (groups, rest) = elements.as_chunks::<GROUP>();
    let mut lanes = [0_i32; GROUP];
    lanes[GROUP - 1] = initial;
    for group in groups {
        for lane in 0..GROUP {
            lanes[lane] = lanes[lane].wrapping_mul(POWERS[0]).wrapping_add(group[lane].into());
        }
    }
    // The last elements overlap those, and weigh nothing where they do.
    let (mut whole, mut partial) = (0_i32, 0_i32);
    for lane in 0..GROUP {
        let element = if lane + rest.len() < GROUP { 0 } else { last[lane].into() };
        whole = whole.wrapping_add(lanes[lane].wrapping_mul(POWERS[lane + 1]));
        partial = partial.wrapping_add(element.wrapping_mul(POWERS[lane + 1]));
    }
    whole.wrapping_mul(POWERS[GROUP - rest.len()]).wrapping_add(partial)
}
