//! The `tiling` program.

fn main() -> std::process::ExitCode {
    solver_judge::main::<tiling::Tiling>()
}
