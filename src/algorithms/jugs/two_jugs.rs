//! The two-jug problem in closed form: measure an amount, starting with two empty jugs.
//!
//! After any operation one jug is empty or full, so the reachable states form a single cycle. An
//! optimal plan follows it in one direction: it pours from a *source* into a *destination*, refills
//! the source when empty, and empties the destination when full. So there are two candidate plans,
//! each called a [`Cycle`]: A into B, and B into A.
//!
//! A pour ends when the total volume poured reaches a multiple of either capacity. With 3 and 5:
//!
//! ```text
//! poured       0        3     5  6        9  10
//! multiple of  |--------A-----B--A--------A--B
//! ```
//!
//! A pour leaves the goal jug partly full only at a total of k x the other capacity. Modulo its
//! capacity, it then holds that total as the destination, or minus that total as the source. A
//! modular inverse gives k. Each multiple up to the total is one pour, after one fill or empty.
//!
//! To leave 4 in B above, A into B needs 3k = 4 (mod 5): k = 3, total 9, 4 pours, 8 operations.
//! B into A needs -3k = 4 (mod 5): k = 2, total 6, 3 pours, 6 operations.
//!
//! # Constraints
//! Capacities are at most 10^18, so every product fits in `u128`.
//!
//! # Complexity
//! O(log(capacity)) to choose the cycle, then O(1) per operation.

/// A plan that always pours in one direction.
#[derive(Clone, Copy)]
pub struct Cycle {
    /// The jug that is filled: 0 for A, 1 for B.
    pub source: usize,
    /// The capacities of A and B.
    pub capacities: [u64; 2],
    /// The number of operations.
    pub step_count: u64,
    poured_volume: u128,
}

/// Returns the cycle of minimum `get_cost` that leaves `amount` in one of `goal_jugs`. Ties prefer
/// source A.
#[inline]
pub fn find_best_cycle<Cost: Ord>(
    capacities: [u64; 2],
    amount: u64,
    goal_jugs: &[usize],
    get_cost: impl Fn(&Cycle) -> Cost,
) -> Option<Cycle> {
    let get_key = |cycle: &Cycle| (get_cost(cycle), cycle.source);
    let mut best_cycle = None;
    for &goal_jug in goal_jugs {
        if let Some((as_destination, as_source)) = find_cycles(capacities, amount, goal_jug) {
            let mut keep_if_better = |cycle: Cycle| match best_cycle {
                Some(ref best) if get_key(best) <= get_key(&cycle) => {}
                _ => best_cycle = Some(cycle),
            };
            keep_if_better(as_destination);
            keep_if_better(as_source);
        }
    }
    best_cycle
}

/// Returns the cycles that leave `amount` in `goal_jug` as the destination and as the source.
#[inline(always)]
pub fn find_cycles(capacities: [u64; 2], amount: u64, goal_jug: usize) -> Option<(Cycle, Cycle)> {
    let (goal_capacity, other_capacity) = (capacities[goal_jug], capacities[1 - goal_jug]);
    if amount == 0 || amount == goal_capacity {
        // The plan is empty, or a single fill.
        let step_count = amount.min(1);
        let cycle = Cycle { source: goal_jug, capacities, step_count, poured_volume: 0 };
        return Some((cycle, cycle));
    }
    let (gcd, inverse) = compute_gcd_and_inverse(other_capacity, goal_capacity);
    if amount > goal_capacity || amount % gcd != 0 {
        return None;
    }
    // Solve multiplier * other_capacity = amount (mod goal_capacity).
    let period = goal_capacity / gcd;
    let (_, multiplier) = divide_product(amount / gcd, inverse, period);
    let create_cycle = |source: usize, multiplier: u64| {
        let (goal_pour_count, _) = divide_product(multiplier, other_capacity, goal_capacity);
        let poured_volume = u128::from(multiplier) * u128::from(other_capacity);
        Cycle { source, capacities, step_count: 2 * (multiplier + goal_pour_count), poured_volume }
    };
    Some((create_cycle(1 - goal_jug, multiplier), create_cycle(goal_jug, period - multiplier)))
}

impl Cycle {
    /// Returns the total volume that is filled, poured and emptied.
    pub fn compute_volume(&self) -> u128 {
        let source_capacity = u128::from(self.capacities[self.source]);
        let destination_capacity = u128::from(self.capacities[1 - self.source]);
        if self.poured_volume == 0 {
            return u128::from(self.step_count) * source_capacity;
        }
        let fill_count = (self.poured_volume - 1) / source_capacity + 1;
        let empty_count = (self.poured_volume - 1) / destination_capacity;
        fill_count * source_capacity + self.poured_volume + empty_count * destination_capacity
    }

    /// Returns the operation indexes, from 0: fill A, empty A, fill B, empty B, pour A B, pour B A.
    pub fn list_operations(&self) -> Vec<u8> {
        let source = self.source as u8;
        let (fill, empty, pour) = (2 * source, 3 - 2 * source, 4 + source);
        let source_capacity = self.capacities[self.source];
        let destination_capacity = self.capacities[1 - self.source];
        let (mut operations, mut total_level) = (Vec::new(), 0);
        while (operations.len() as u64) < self.step_count {
            // After a pour, the destination is full or the source is empty.
            if total_level > 0 && total_level >= destination_capacity {
                total_level -= destination_capacity;
                operations.push(empty);
            } else {
                total_level += source_capacity;
                operations.push(fill);
            }
            operations.push(pour);
        }
        operations.truncate(self.step_count as usize);
        operations
    }
}

/// Returns the quotient and the remainder of `a * b / divisor`. The quotient must fit in `u64`.
#[inline]
fn divide_product(a: u64, b: u64, divisor: u64) -> (u64, u64) {
    // A 128-bit division is several times slower.
    if let Some(product) = a.checked_mul(b) {
        return (product / divisor, product % divisor);
    }
    let (product, divisor) = (u128::from(a) * u128::from(b), u128::from(divisor));
    ((product / divisor) as u64, (product % divisor) as u64)
}

/// Returns `(gcd, x)` with `x * value = gcd (mod modulus)`, by the extended Euclidean algorithm.
fn compute_gcd_and_inverse(value: u64, modulus: u64) -> (u64, u64) {
    // Invariant: a = x * value and b = -y * value (mod modulus).
    let (mut a, mut x, mut b, mut y) = (value, 1, modulus, 0);
    while a != 0 {
        y += b / a * x;
        b %= a;
        if b == 0 {
            return (a, x);
        }
        x += a / b * y;
        a %= b;
    }
    // Since a = 0, b = (x - y) * value.
    (b, x - y)
}
