//! Transport on a line. Every cost is convex, so the best plan keeps the points in order.
//!
//! Source: the north-west corner rule, which is optimal for such costs by A. J. Hoffman, "On simple
//! linear programming problems", Proceedings of Symposia in Pure Mathematics 7 (1963).

use crate::number::Sum;
use crate::plan::Transfer;

/// Each side's amounts are in the order of their places. The totals are equal.
pub fn transfers(amounts: &[Vec<i128>; 2]) -> Vec<Transfer> {
    let [sources, mut sinks] = amounts
        .each_ref()
        .map(|side| (0..).zip(side.iter().copied()).filter(|&(_, amount)| amount > 0));
    let mut transfers = Vec::with_capacity(amounts[0].len() + amounts[1].len());
    let mut sink = (0, 0);
    for (source, mut left) in sources {
        while left > 0 {
            if sink.1 == 0 {
                sink = sinks.next().expect("the totals are equal");
            }
            let amount = left.min(sink.1);
            transfers.push(([source, sink.0], amount));
            left -= amount;
            sink.1 -= amount;
        }
    }
    transfers
}

/// They make each transfer tight. Where two in a row share no point, the next source's may be anything
/// that leaves both crossed pairs feasible, and the nearest to 0 keeps the most digits.
pub fn potentials(
    transfers: &[Transfer],
    counts: [usize; 2],
    cost: impl Fn([u32; 2]) -> f64,
) -> [Vec<Sum>; 2] {
    let [mut u, mut v] = counts.map(|count| vec![Sum::from(f64::NAN); count]);
    let rest =
        |ends, other: Sum| Sum { rounded: -other.rounded, lost: -other.lost }.plus(cost(ends));
    let mut last: Option<[u32; 2]> = None;
    for &(ends @ [source, sink], _) in transfers {
        u[source as usize] = match last {
            None => Sum::default(),
            Some([before, _]) if before == source => u[source as usize],
            Some([_, before]) if before == sink => rest(ends, v[sink as usize]),
            Some([last_source, last_sink]) => {
                let lowest = rest(ends, rest([last_source, sink], u[last_source as usize]));
                let highest = rest([source, last_sink], v[last_sink as usize]);
                [lowest, highest]
                    .into_iter()
                    .zip([1.0, -1.0])
                    .find(|(own, sign)| own.total() * sign > 0.0)
                    .map_or(Sum::default(), |(own, _)| own)
            }
        };
        v[sink as usize] = rest(ends, u[source as usize]);
        last = Some(ends);
    }
    [u, v]
}
