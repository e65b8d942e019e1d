//! Says which formats each command has.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, Command, ValueEnum};

use crate::report::Format::{self, *};

/// Returns the formats of the command with this name. Linting has no name.
pub fn of(command: Option<&str>) -> &'static [Format] {
    match command {
        None => &[Pretty, Concise, Json, Sarif, Github, Junit, Html],
        Some("build") => &[Pretty, Concise, Json, Sarif, Github, Junit],
        Some("list") => &[Pretty, Json, Csv],
        Some("show") => &[Pretty, Json, Dot],
        Some("diff") => &[Pretty, Json, Markdown],
        Some("dump") => &[Pretty, Json, Concise],
        Some("render" | "rules" | "explain") => &[Pretty, Json],
        Some(_) => &[Pretty],
    }
}

/// Makes each command's help list its own formats alone.
pub fn list_in_help(cli: Command) -> Command {
    let shared = cli.get_arguments().find(|arg| arg.get_id() == "format").cloned();
    let shared = shared.expect("`Cli` has a field `format`");
    let cli = cli.mut_subcommands(|command| {
        let formats = of(Some(command.get_name()));
        command.arg(listing(shared.clone(), formats))
    });
    cli.mut_arg("format", |arg| listing(arg, of(None)))
}

/// The other formats still parse, since `--format` may stand before the command.
fn listing(arg: Arg, formats: &[Format]) -> Arg {
    let values = Format::value_variants()
        .iter()
        .filter_map(|format| Some(format.to_possible_value()?.hide(!formats.contains(format))));
    let parser = PossibleValuesParser::new(values).try_map(|name| Format::from_str(&name, false));
    arg.value_parser(parser).hide(formats.len() == 1)
}
