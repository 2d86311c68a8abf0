//! The `dominoes` program.

fn main() -> std::process::ExitCode {
    solver_judge::main::<dominoes::Dominoes>()
}
