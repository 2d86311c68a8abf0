//! Both general methods on every family of maps.

fn main() {
    solver_judge::bench::<tiling::Tiling>(&[("grid", &[64, 256, 1024]), ("flow", &[64])]);
}
