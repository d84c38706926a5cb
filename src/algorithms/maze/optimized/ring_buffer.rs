//! A fixed-capacity queue. Unlike `VecDeque`, it needs no capacity or bounds checks.

/// The number of slots. The caller must keep the length below it when pushing.
pub const RING_CAPACITY: usize = 2048;

/// A queue of the items `head..tail`, each stored at its index modulo [`RING_CAPACITY`].
pub struct RingBuffer<T> {
    items: [T; RING_CAPACITY],
    head: usize,
    tail: usize,
}

impl<T: Copy + Default> RingBuffer<T> {
    /// Creates an empty queue.
    pub fn new() -> Self {
        Self { items: [T::default(); RING_CAPACITY], head: 0, tail: 0 }
    }

    /// Returns the number of items.
    pub fn len(&self) -> usize {
        self.tail - self.head
    }

    /// Yields the items, oldest first.
    pub fn iter(&self) -> impl Iterator<Item = T> + '_ {
        (self.head..self.tail).map(move |index| self.items[index % RING_CAPACITY])
    }

    /// Replaces each item with `transform(item)`.
    pub fn map_in_place(&mut self, transform: impl Fn(T) -> T) {
        for index in self.head..self.tail {
            self.items[index % RING_CAPACITY] = transform(self.items[index % RING_CAPACITY]);
        }
    }

    /// Removes and returns the oldest item.
    pub fn pop(&mut self) -> Option<T> {
        let item = self.iter().next()?;
        self.head += 1;
        Some(item)
    }

    /// Appends `item` if `condition` is true. The write is unconditional, to avoid a branch.
    pub fn push_if(&mut self, condition: bool, item: T) {
        debug_assert!(self.len() < RING_CAPACITY);
        self.items[self.tail % RING_CAPACITY] = item;
        self.tail += usize::from(condition);
    }
}
