//! How many young collections an object survives before it is promoted.

use super::space::Space;

const OLDEST: u32 = 3;
/// The most collections in a row that promote all that survives, before one tests whether that is still right.
const LONGEST_BYPASS: u32 = 8;

pub struct Tenuring {
    age: u32,
    /// How many more collections bypass the survivor spaces, and how many will the next time.
    bypassing: u32,
    next_bypass: u32,
}

impl Tenuring {
    pub fn new() -> Tenuring {
        Tenuring { age: OLDEST, bypassing: 0, next_bypass: 2 }
    }

    pub fn age(&self) -> u32 {
        if self.bypassing > 0 { 0 } else { self.age }
    }

    /// Of the `aged` bytes that a collection found in the survivor space, `again` survived it.
    pub fn learn(&mut self, aged: u64, again: u64, survivors: &Space) {
        let much = survivors.capacity() / 8;
        self.age = if survivors.used() > 2 * much { 1 } else { OLDEST };
        if self.bypassing > 0 {
            self.bypassing -= 1;
        } else if aged > much && again > aged / 4 * 3 {
            // What survives once is here to stay, so copying it twice is wasted.
            self.bypassing = self.next_bypass;
            self.next_bypass = LONGEST_BYPASS.min(2 * self.next_bypass);
        } else if aged > 0 {
            self.next_bypass = 2;
        }
    }
}
