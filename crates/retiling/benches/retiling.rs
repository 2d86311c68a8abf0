//! Every method on every family of floors.

fn main() {
    solver_judge::bench::<retiling::Retiling>(&[
        ("grid", &[32, 128, 512]),
        ("assignment", &[32]),
        ("auto", &[10, 512]),
    ]);
}
