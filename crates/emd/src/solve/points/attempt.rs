//! Solves two sets of points once, perhaps under a cap, and bounds the error.

use super::gaps;
use super::part::{Engine, Parts};
use crate::error::Error;
use crate::metric::Metric;
use crate::model::Points;
use crate::number::Sum;
use crate::plan::{Cost, Doubt, Moves};
use crate::settings::Settings;
use crate::solve::amounts::{Amounts, STRICT};
use crate::solve::costs::{ACCURACY, Price};
use crate::solve::frame::Frame;
use crate::verify;

/// Under a cap, mass that would have to cross it is dropped if that costs under this share of the cap.
const NEGLIGIBLE: f64 = 1e-18;

pub struct Problem<'a> {
    sides: [&'a Points; 2],
    metric: Metric,
    settings: Settings<'a>,
    amounts: Amounts,
    /// The points with an amount.
    holders: [Vec<u32>; 2],
    /// The cost across all the points that have any mass.
    pub longest: f64,
}

pub struct Attempt {
    pub moves: Moves,
    pub cost: Cost,
    pub doubt: Doubt,
    /// The cost for each unit of mass, or a little more, and that of the longest move.
    pub mean: f64,
    pub longest_move: f64,
}

impl Attempt {
    /// Half of the accuracy is left for the rounding to ten digits.
    pub fn is_proved(&self) -> bool {
        self.doubt.total() <= 0.49 * ACCURACY * self.cost.real()
    }
}

impl<'a> Problem<'a> {
    pub fn new(
        sides: [&'a Points; 2],
        metric: Metric,
        settings: Settings<'a>,
    ) -> Result<Self, Error> {
        let share_places = sides[0].coordinates() == sides[1].coordinates();
        let amounts = Amounts::new(sides.map(Points::masses), settings, share_places)?;
        let those = |holds: &dyn Fn(usize, usize) -> bool| {
            [0, 1].map(|side| {
                Vec::from_iter(
                    (0..sides[side].count() as u32).filter(|&point| holds(side, point as usize)),
                )
            })
        };
        let holders = those(&|side, point| amounts.sides[side][point] > 0);
        let [from, to] = those(&|side, point| sides[side].masses().real(point) > 0.0);
        let longest = Frame::around(sides, [&from, &to], metric, None).longest;
        Ok(Self { sides, metric, settings, amounts, holders, longest })
    }

    pub fn pairs(&self) -> usize {
        self.holders[0].len().saturating_mul(self.holders[1].len())
    }

    /// Whether a cap parts the points, where masses that were rounded may differ between the parts.
    pub fn may_shed_dust(&self, cap: f64) -> bool {
        !self.amounts.unit.is_exact()
            && gaps::split(self.sides, &self.holders, self.metric, Some(cap / 2.0)).len() > 1
    }

    /// A cap acts as a price of half as much. A plan that is optimal at that price, and neither makes
    /// nor destroys anything, is optimal at any higher one. There is no result if it does.
    pub fn attempt(&self, engine: Engine, cap: f64) -> Result<Option<Attempt>, Error> {
        let is_capped = cap / 2.0 < self.settings.price.unwrap_or(f64::INFINITY).min(self.longest);
        let price = if is_capped { Some(cap / 2.0) } else { self.settings.price };
        let parts = gaps::split(self.sides, &self.holders, self.metric, price);
        let mut amounts = self.amounts.clone();
        let Some(widest) = self.balance(&mut amounts, &parts, is_capped.then_some(cap)) else {
            return Ok(None);
        };
        let Amounts { blur, lost, .. } = amounts;
        let mut solver = Parts::new(
            self.sides,
            self.metric,
            Settings { price, ..self.settings },
            engine,
            amounts,
        );
        parts.into_iter().try_for_each(|part| solver.solve(part))?;
        let Parts { moves, rounding, .. } = solver;
        let is_balanced = moves.unmatched.iter().flatten().all(|&left| left == 0);
        if is_capped && !is_balanced {
            return Ok(None);
        }
        let of_an_error =
            |longest| Price { real: self.settings.price, longest }.of_an_error(is_balanced);
        let masses = rounding
            + moves.unit.cost(blur, of_an_error(widest))
            + moves.unit.cost(lost, of_an_error(self.longest));
        self.verified(moves, masses).map(Some)
    }

    /// Scales away any difference within a part that comes from rounding, where it would be dear. Returns
    /// the cost across the widest part, unless a difference remains under a cap.
    fn balance(
        &self,
        amounts: &mut Amounts,
        parts: &[[Vec<u32>; 2]],
        cap: Option<f64>,
    ) -> Option<f64> {
        let negligible =
            cap.map_or(0.0, |cap| NEGLIGIBLE * cap / self.longest * amounts.totals()[0] as f64);
        let mut widest = 0.0;
        for [from, to] in parts {
            let members = [&from[..], to];
            let longest = Frame::around(self.sides, members, self.metric, None).longest;
            widest = longest.max(widest);
            let [has, needs] = amounts.totals_of(members);
            let difference = has.abs_diff(needs) as f64;
            let is_dear =
                cap.is_some() || Price { real: self.settings.price, longest }.passes_every_move();
            if has == needs || !is_dear {
                continue;
            }
            if difference <= amounts.allowance(members, STRICT) {
                amounts.even_out(members);
            } else if difference <= negligible && self.settings.price.is_none() {
                amounts.even_out(members);
                amounts.lost += difference;
            } else if cap.is_some() {
                return None;
            }
        }
        Some(widest)
    }

    fn verified(&self, mut moves: Moves, masses: f64) -> Result<Attempt, Error> {
        let unit = moves.unit;
        let mut cost = Cost::new(unit);
        let mut longest_move = 0.0;
        for &([from, to], amount) in &moves.transfers {
            let each = self
                .metric
                .cost(self.sides[0].point(from as usize), self.sides[1].point(to as usize));
            longest_move = each.max(longest_move);
            cost.add(amount, unit, each);
        }
        cost.add(moves.unmatched.iter().flatten().sum(), unit, self.settings.price.unwrap_or(0.0));
        if cost.real() == 0.0 {
            // No plan costs less than nothing, and the engine's potentials may be far less exact.
            moves.potentials.iter_mut().for_each(|side| side.fill(Sum::default()));
        }
        self.settings.say(format_args!("verifying"));
        let costs = match cost.real().is_finite() {
            true => verify::error_bound(
                self.sides,
                self.metric,
                self.settings,
                &moves,
                cost.real(),
                masses,
            )?,
            false => 0.0,
        };
        let total = self.amounts.totals().into_iter().fold(1, i128::max) as f64;
        let mean = (cost.real() + masses) / unit.mass(total);
        let shift =
            (self.sides[0].blur() + self.sides[1].blur()) * self.sides[0].dimensions() as f64;
        let stretch =
            if self.metric == Metric::SqEuclidean { shift + 2.0 * mean.sqrt() } else { 1.0 };
        let coordinates = if shift > 0.0 { unit.cost(total, shift * stretch) } else { 0.0 };
        Ok(Attempt { moves, cost, doubt: Doubt { masses, costs, coordinates }, mean, longest_move })
    }
}
