use model::Field;

/// Gives the instance fields their offsets from `start` on, and returns where they end.
///
/// Each place gets the widest field that is aligned there, so narrow fields fill the gap that the superclass
/// left before a wide one.
pub(super) fn place<'a>(fields: impl DoubleEndedIterator<Item = &'a mut Field>, start: u32) -> u32 {
    let mut by_width: [Vec<&mut Field>; 4] = Default::default();
    for field in fields.rev().filter(|field| !field.is_static()) {
        by_width[field.kind.shift() as usize].push(field);
    }
    let mut end = start;
    while by_width.iter().any(|fields| !fields.is_empty()) {
        let mut aligned = by_width.iter_mut().take(end.trailing_zeros() as usize + 1).rev();
        match aligned.find_map(Vec::pop) {
            Some(field) => {
                field.offset = end;
                end += field.kind.size();
            }
            None => end += 1,
        }
    }
    end
}
