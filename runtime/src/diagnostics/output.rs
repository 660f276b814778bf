//! Buffered writing without allocation, and without `std::fmt`, whose calls are large.

/// The buffer is written when it is full, and when this is dropped.
pub struct Output<'b> {
    descriptor: i32,
    pub(super) buffer: &'b mut [u8],
    length: usize,
    /// The bytes that have left the buffer.
    flushed: u64,
    /// The first failure's number, or zero.
    pub errno: i32,
}

impl<'b> Output<'b> {
    pub fn new(descriptor: i32, buffer: &'b mut [u8]) -> Self {
        Output { descriptor, buffer, length: 0, flushed: 0, errno: 0 }
    }

    pub fn position(&self) -> u64 {
        self.flushed + self.length as u64
    }

    #[inline(never)]
    pub fn byte(&mut self, byte: u8) {
        if self.length == self.buffer.len() {
            self.flush();
        }
        if let Some(next) = self.buffer.get_mut(self.length) {
            *next = byte;
            self.length += 1;
        }
    }

    #[inline(never)]
    pub fn bytes(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.byte(byte));
    }

    pub fn text(&mut self, text: &str) {
        self.bytes(text.as_bytes());
    }

    #[inline(never)]
    pub fn texts(&mut self, texts: &[&str]) {
        texts.iter().for_each(|text| self.text(text));
    }

    /// The low `size` bytes, the most significant first.
    #[inline(never)]
    pub fn binary(&mut self, value: u64, size: u32) {
        (0..size).rev().for_each(|index| self.byte((value >> (8 * index)) as u8));
    }

    /// Puts the next value for each mark in the template: `#` in decimal, `~` likewise with at least two digits, `^`
    /// as thousandths, and `&` as an address.
    #[inline(never)]
    pub fn format(&mut self, template: &str, values: &[u64]) {
        let mut values = values.iter();
        for mark in template.bytes() {
            let is_mark = matches!(mark, b'#' | b'~' | b'^' | b'&');
            match (mark, if is_mark { values.next() } else { None }) {
                (b'^', Some(&value)) => {
                    self.digits(value / 1000, 10, 1);
                    self.byte(b'.');
                    self.digits(value % 1000, 10, 3);
                }
                (b'&', Some(&value)) => {
                    self.text("0x");
                    self.digits(value, 16, 16);
                }
                (_, Some(&value)) => self.digits(value, 10, 1 + u32::from(mark == b'~')),
                (_, None) => self.byte(mark),
            }
        }
    }

    #[inline(never)]
    fn digits(&mut self, value: u64, radix: u64, width: u32) {
        if value >= radix || width > 1 {
            self.digits(value / radix, radix, width.saturating_sub(1));
        }
        let digit = (value % radix) as u8;
        self.byte(digit + if digit < 10 { b'0' } else { b'a' - 10 });
    }

    #[inline(never)]
    pub fn flush(&mut self) {
        let mut written = 0;
        while written < self.length && self.errno == 0 {
            // SAFETY: the range lies within the buffer.
            match unsafe {
                libc::write(self.descriptor, self.buffer.as_ptr().add(written).cast(), self.length - written)
            } {
                ..0 => {
                    self.errno = Some(crate::api::errno()).filter(|&errno| errno != libc::EINTR).unwrap_or(0)
                }
                count => written += count as usize,
            }
        }
        self.flushed += std::mem::take(&mut self.length) as u64;
    }
}

impl Drop for Output<'_> {
    fn drop(&mut self) {
        self.flush();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::{Read, Seek};
    use std::os::fd::AsRawFd;

    proptest::proptest! {
        #[test]
        fn formats_as_the_standard_library_does(value: u64, shift in 0..64) {
            let (value, mut file, mut text) = (value >> shift, tempfile::tempfile().unwrap(), String::new());
            Output::new(file.as_raw_fd(), &mut [0; 7]).format("# ~ ^ & #", &[value; 4]);
            file.rewind().and_then(|()| file.read_to_string(&mut text)).unwrap();
            assert_eq!(text, format!("{value} {value:02} {}.{:03} {value:#018x} #", value / 1000, value % 1000));
        }
    }
}
