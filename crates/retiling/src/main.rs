//! The `retiling` program.

fn main() -> std::process::ExitCode {
    solver_judge::main::<retiling::Retiling>()
}
