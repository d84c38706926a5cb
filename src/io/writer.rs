//! Buffered output, with a fast path for long sequences of short strings.

use core::fmt::NumBuffer;
use std::io::Write;
use std::mem;

use crate::error::{Error, Result};

/// The initial buffer size in bytes. It is small because the checker creates a writer per case.
const INITIAL_CAPACITY: usize = 512;
/// The size in bytes at which the buffer stops doubling and is flushed instead.
const FLUSH_CAPACITY: usize = 256 << 10;

/// The minimum prefix size of a [`PaddedText`], and the number of bytes copied for a short text.
const MIN_PREFIX_BYTES: usize = 32;

/// A string with a zero-padded copy of its prefix. Copying a fixed size avoids a call to `memcpy`.
pub struct PaddedText<const PREFIX_BYTES: usize = MIN_PREFIX_BYTES> {
    prefix: [u8; PREFIX_BYTES],
    text: Box<str>,
}

impl<const PREFIX_BYTES: usize> PaddedText<PREFIX_BYTES> {
    /// Stores `text` with its first `PREFIX_BYTES` bytes.
    pub fn new(text: String) -> Self {
        let mut prefix = [0; PREFIX_BYTES];
        prefix.iter_mut().zip(text.bytes()).for_each(|(slot, byte)| *slot = byte);
        Self { prefix, text: text.into() }
    }
}

/// A buffered writer. It does not flush on drop.
pub struct Writer<'a> {
    sink: &'a mut dyn Write,
    buffer: Vec<u8>,
    /// The number of pending bytes at the start of `buffer`.
    length: usize,
}

impl<'a> Writer<'a> {
    /// Creates a writer that writes to `sink` only when its buffer is full or is flushed.
    pub fn new(sink: &'a mut dyn Write) -> Self {
        Self { sink, buffer: vec![0; INITIAL_CAPACITY], length: 0 }
    }

    /// Writes `text`.
    #[inline]
    pub fn write_str(&mut self, text: &str) -> Result<()> {
        self.write_bytes(text.as_bytes())
    }

    /// Writes `text` and an LF.
    #[inline]
    pub fn write_line(&mut self, text: &str) -> Result<()> {
        self.write_str(text)?;
        self.write_str("\n")
    }

    /// Writes `bytes`.
    #[inline]
    pub fn write_bytes(&mut self, bytes: &[u8]) -> Result<()> {
        if bytes.is_empty() {
            return Ok(());
        }
        match (self.append_slice(bytes.len())?, bytes) {
            ([destination], [byte]) => *destination = *byte,
            // For a short text, a call to `memcpy` would take longer than the copy.
            (destination, _) if bytes.len() < 4 => copy_both_ends::<2>(destination, bytes),
            (destination, _) if bytes.len() < 8 => copy_both_ends::<4>(destination, bytes),
            (destination, _) if bytes.len() <= 16 => copy_both_ends::<8>(destination, bytes),
            (destination, _) => destination.copy_from_slice(bytes),
        }
        Ok(())
    }

    /// Writes `value` in decimal.
    #[inline]
    pub fn write_u128(&mut self, value: u128) -> Result<()> {
        let Ok(value @ ..100_000_000) = u64::try_from(value) else {
            return self.write_long_number(value);
        };
        // The length is unpredictable, so write all eight digits without the leading zeros.
        let digits = split_digits(value);
        let zero_count = (digits | 1 << 56).trailing_zeros() as usize / 8;
        let text = (digits | u64::from_le_bytes([b'0'; 8])) >> (8 * zero_count);
        self.append_slice(8)?.copy_from_slice(&text.to_le_bytes());
        self.length -= zero_count;
        Ok(())
    }

    #[inline(never)]
    fn write_long_number(&mut self, value: u128) -> Result<()> {
        self.write_str(value.format_into(&mut NumBuffer::new()))
    }

    /// Writes the text of each of `items`, with a fixed-size copy where possible.
    #[inline]
    pub fn write_padded<'text, const PREFIX_BYTES: usize>(
        &mut self,
        mut items: impl Iterator<Item = &'text PaddedText<PREFIX_BYTES>>,
    ) -> Result<()> {
        loop {
            // The fold keeps the free slice in registers. A field would be stored after every item.
            let result = items.try_fold(&mut self.buffer[self.length..], |free_slice, item| {
                let text_length = item.text.len();
                match free_slice.get_mut(..PREFIX_BYTES) {
                    Some(destination) if text_length <= MIN_PREFIX_BYTES => {
                        destination[..MIN_PREFIX_BYTES]
                            .copy_from_slice(&item.prefix[..MIN_PREFIX_BYTES]);
                    }
                    Some(destination) if text_length <= PREFIX_BYTES => {
                        destination.copy_from_slice(&item.prefix);
                    }
                    _ => return Err((free_slice.len(), item)),
                }
                Ok(&mut free_slice[text_length..])
            });
            let (free_byte_count, unwritten_item) = match result {
                Ok(free_slice) => (free_slice.len(), None),
                Err((free_byte_count, item)) => (free_byte_count, Some(item)),
            };
            self.length = self.buffer.len() - free_byte_count;
            // The slow path handles a text that exceeds its prefix, or a nearly full buffer.
            let Some(item) = unwritten_item else { return Ok(()) };
            self.write_str(&item.text)?;
        }
    }

    /// Discards the last `byte_count` bytes, which must belong to the most recently written text.
    #[inline]
    pub fn remove_last_bytes(&mut self, byte_count: usize) {
        self.length -= byte_count;
    }

    /// Writes the pending bytes to the sink, and flushes the sink.
    pub fn flush(&mut self) -> Result<()> {
        let pending_bytes = &self.buffer[..mem::take(&mut self.length)];
        self.sink.write_all(pending_bytes).and(self.sink.flush()).map_err(Error::from_write)
    }

    /// Extends the pending bytes by `byte_count`, and returns the new slice for the caller to fill.
    #[inline]
    fn append_slice(&mut self, byte_count: usize) -> Result<&mut [u8]> {
        if self.length + byte_count > self.buffer.len() {
            self.reserve_bytes(byte_count)?;
        }
        self.length += byte_count;
        Ok(&mut self.buffer[self.length - byte_count..self.length])
    }

    /// Grows or flushes the buffer so that `byte_count` more bytes fit.
    #[cold]
    fn reserve_bytes(&mut self, byte_count: usize) -> Result<()> {
        if self.buffer.len() >= FLUSH_CAPACITY {
            self.flush()?;
        }
        let capacity = FLUSH_CAPACITY.min(2 * self.buffer.len()).max(self.length + byte_count);
        self.buffer.resize(capacity, 0);
        Ok(())
    }
}

/// Copies the first and the last `N` bytes of `source`, which has `N` to `2 * N`, to `destination`.
#[inline]
fn copy_both_ends<const N: usize>(destination: &mut [u8], source: &[u8]) {
    let last_offset = source.len() - N;
    destination[..N].copy_from_slice(&source[..N]);
    destination[last_offset..][..N].copy_from_slice(&source[last_offset..][..N]);
}

/// Returns the eight decimal digits of `value`, one per byte, with the most significant in the
/// lowest byte. Each step splits every lane in two, and divides by a multiplication and a shift.
#[inline]
fn split_digits(value: u64) -> u64 {
    let digit_groups = (value / 10_000) | (value % 10_000) << 32;
    let high_pairs = (digit_groups * 10_486) >> 20 & 0x0000_007f_0000_007f;
    let pairs = high_pairs | (digit_groups - 100 * high_pairs) << 16;
    let tens = (pairs * 103) >> 10 & 0x000f_000f_000f_000f;
    tens | (pairs - 10 * tens) << 8
}

/// Calls `write_output` with a writer for `sink`, and flushes it even if `write_output` fails.
pub fn with_writer(
    sink: &mut dyn Write,
    write_output: impl FnOnce(&mut Writer<'_>) -> Result<()>,
) -> Result<()> {
    let mut writer = Writer::new(sink);
    write_output(&mut writer).and(writer.flush())
}
