//! All of the product's input and output: the workspace, the command line and the language server.

mod alerts;
mod cli;
mod consumers;
mod lsp;
mod measure;
mod pages;
mod panics;
mod workspace;

const NAME: &str = env!("CARGO_PKG_NAME");
const VERSION: &str = env!("CARGO_PKG_VERSION");

fn main() -> std::process::ExitCode {
    panics::report_without_values();
    cli::main()
}
