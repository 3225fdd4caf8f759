//! The `trebles` program.

fn main() -> std::process::ExitCode {
    trebles::run()
}
