//! What the engines' whole amounts stand for.

/// `mass = amount / divisor * factor`. One number alone might leave the range of a double.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Unit {
    /// The masses are whole, and are the amounts.
    One,
    /// The masses are whole, and are scaled with no rounding to this total.
    Part(u128),
    Rounded {
        divisor: f64,
        factor: f64,
    },
}

impl Unit {
    pub fn divisor_and_factor(self) -> [f64; 2] {
        match self {
            Self::One => [1.0, 1.0],
            Self::Part(parts) => [parts as f64, 1.0],
            Self::Rounded { divisor, factor } => [divisor, factor],
        }
    }

    pub fn is_exact(self) -> bool {
        !matches!(self, Self::Rounded { .. })
    }

    pub fn mass(self, amount: f64) -> f64 {
        self.cost(amount, 1.0)
    }

    /// Of moving an amount at so much for each unit of mass.
    pub fn cost(self, amount: f64, each: f64) -> f64 {
        let [divisor, factor] = self.divisor_and_factor();
        if amount == 0.0 { 0.0 } else { amount / divisor * each * factor }
    }

    /// The unit that is so many times as large.
    pub fn times(self, multiple: f64) -> Self {
        let [divisor, factor] = self.divisor_and_factor();
        if multiple == 1.0 { self } else { Self::Rounded { divisor: divisor / multiple, factor } }
    }
}
