//! Every family of dominoes.

fn main() {
    solver_judge::bench::<dominoes::Dominoes>(&[("auto", &[100, 10_000, 1_000_000])]);
}
