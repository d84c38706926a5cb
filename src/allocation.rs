//! Fallible allocation, for sizes that depend on the input: a failure is an error, not an abort.

use std::collections::TryReserveError;
use std::hint::black_box;

use crate::error::{Error, Result};

/// The largest allocation that is assumed to succeed.
const MAX_UNCHECKED_BYTES: usize = 1 << 16;

impl From<TryReserveError> for Error {
    #[cold]
    fn from(_: TryReserveError) -> Self {
        Self::new_input("cannot allocate memory for the case; use a smaller case")
    }
}

/// Fails if `byte_count` bytes cannot be allocated. Call it before code that allocates infallibly.
pub fn check_allocation(byte_count: usize) -> Result<()> {
    // `black_box` prevents the optimizer from removing the unused allocation.
    if byte_count > MAX_UNCHECKED_BYTES
        && black_box(&mut Vec::<u8>::new()).try_reserve_exact(byte_count).is_err()
    {
        return Err(create_allocation_error(byte_count));
    }
    Ok(())
}

/// Returns a vector of `length` zeros, whose pages use no physical memory until they are accessed.
pub fn allocate_zeroed<T: Clone + Default>(length: usize) -> Result<Vec<T>> {
    check_allocation(length.saturating_mul(size_of::<T>()))?;
    Ok(vec![T::default(); length])
}

/// Appends `item` like [`Vec::push`], but returns an error if the allocation fails.
#[inline]
pub fn try_push<T>(items: &mut Vec<T>, item: T) -> Result<()> {
    if items.len() == items.capacity() {
        items.try_reserve(1)?;
    }
    items.push(item);
    Ok(())
}

#[cold]
fn create_allocation_error(byte_count: usize) -> Error {
    Error::new_input(format!(
        "cannot allocate memory for the case ({byte_count} bytes); use a smaller case"
    ))
}
