//! Bounds the work on one unit. Profiles, consumers and shared keys multiply, so file size alone does not.

use std::cell::Cell;

pub const MAX_VALUES: usize = 500_000;

#[derive(Default)]
pub struct Allowance(Cell<usize>);

impl Allowance {
    /// False once the limit is passed.
    pub fn spend(&self, values: usize) -> bool {
        self.0.set(self.0.get().saturating_add(values));
        !self.is_spent()
    }

    pub fn is_spent(&self) -> bool {
        self.0.get() > MAX_VALUES
    }
}
