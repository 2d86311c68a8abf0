//! The first potentials of a table: each row's least cost, and then what each column has left.

use multiversion::multiversion;
use solver_graph::Control;

use crate::error::Error;
use crate::model::CostTable;
use crate::number::Sum;
use crate::solve::amounts::Amounts;

pub struct Base {
    pub potentials: [Vec<Sum>; 2],
    /// What the sources' have gained and the sinks' have lost, so that the side with more mass meets the price.
    pub level: f64,
    /// The greatest of them without that.
    pub largest: f64,
    /// No finite reduced cost of a pair is greater, and none of a price.
    pub range: f64,
    pub dearest_price: f64,
}

impl Base {
    pub fn new(
        table: &CostTable,
        price: Option<f64>,
        amounts: &Amounts,
        control: &Control,
    ) -> Result<Self, Error> {
        let [_, columns] = table.size();
        let ceiling = price.unwrap_or(f64::INFINITY);
        let share = |rows| {
            let mut u = Vec::new();
            let mut v = vec![ceiling; columns];
            let mut range = 0.0;
            table.visit(rows, control, |_, costs| {
                let [low, high] = finite_range(costs);
                let own = finite(low.min(ceiling));
                range = (high - own).max(range);
                lower(&mut v, costs, own);
                u.push(own);
            })?;
            Ok((u, v, range))
        };
        let mut plain = [Vec::new(), vec![ceiling; columns]];
        let mut range = 0.0;
        for (u, v, own_range) in table.in_shares(control, share)? {
            plain[0].extend(u);
            lower(&mut plain[1], &v, 0.0);
            range = f64::max(own_range, range);
        }
        plain[1].iter_mut().for_each(|own| *own = finite(*own));

        let [has, needs] = amounts.totals();
        let headroom = |side: usize| ceiling - plain[side].iter().copied().fold(f64::MIN, f64::max);
        let level = match has.cmp(&needs) {
            std::cmp::Ordering::Greater => headroom(0),
            std::cmp::Ordering::Less => -headroom(1),
            std::cmp::Ordering::Equal => 0.0,
        };
        let largest = plain.iter().flatten().fold(0.0, |largest: f64, own| largest.max(own.abs()));
        let potentials = [(0, level), (1, -level)].map(|(side, level)| {
            plain[side].iter().map(|&own| Sum::from(level).plus(own)).collect()
        });
        let dearest_price = price.map_or(0.0, |price| price + level.abs() + largest);
        // With no range, the window must still be wider than the rounding of the reduced costs.
        let range = if range > 0.0 { range } else { largest.max(f64::MIN_POSITIVE) };
        Ok(Self { potentials, level, largest, range, dearest_price })
    }
}

/// A row or a column whose pairs are all forbidden may have any potential.
fn finite(potential: f64) -> f64 {
    if potential.is_finite() { potential } else { 0.0 }
}

#[multiversion(targets("x86_64+avx2"))]
fn finite_range(costs: &[f64]) -> [f64; 2] {
    let mut low = [f64::INFINITY; 8];
    let mut high = [f64::NEG_INFINITY; 8];
    let mut take = |lane: usize, cost: f64| {
        let finite = if cost < f64::INFINITY { cost } else { f64::NEG_INFINITY };
        low[lane] = if cost < low[lane] { cost } else { low[lane] };
        high[lane] = if finite > high[lane] { finite } else { high[lane] };
    };
    let (whole, rest) = costs.as_chunks::<8>();
    whole.iter().for_each(|run| (0..8).for_each(|lane| take(lane, run[lane])));
    rest.iter().for_each(|&cost| take(0, cost));
    [
        low.into_iter().fold(f64::INFINITY, f64::min),
        high.into_iter().fold(f64::NEG_INFINITY, f64::max),
    ]
}

#[multiversion(targets("x86_64+avx2"))]
fn lower(least: &mut [f64], costs: &[f64], offset: f64) {
    least
        .iter_mut()
        .zip(costs)
        .for_each(|(own, cost)| *own = if cost - offset < *own { cost - offset } else { *own });
}
