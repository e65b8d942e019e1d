fn main() -> std::process::ExitCode {
    osbd_lint::run()
}
