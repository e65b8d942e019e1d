//! Makes the text of the files that `init` writes.

use crate::failure::Failure;

/// A JSON string is a string in TOML and in YAML too.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\x7F', "\\u007f")
}

fn list(items: &[String]) -> String {
    format!("[{}]", items.iter().map(|item| quoted(item)).collect::<Vec<_>>().join(", "))
}

pub fn base_line(bases: &[String]) -> String {
    match bases {
        [] => "# base = \"oni-index.json\"".into(),
        [base] => format!("base = {}", quoted(base)),
        bases => format!("base = {}", list(bases)),
    }
}

pub fn config(paths: &[String], bases: &[String], package: Option<&str>) -> String {
    let paths = match paths {
        [] => "# paths = [\"sounds\"]".into(),
        paths => format!("paths = {}", list(paths)),
    };
    let base = base_line(bases);
    // A config without the table still opens in the releases that know only version 1.
    let (version, build) = package.map_or((1, String::new()), |name| (2, build_table(name)));
    format!(
        r#"# Settings for osbd-lint. Paths start from this file's folder.
version = {version}

# What `osbd-lint` checks: sources, packages or zips.
{paths}

# The game under the mod, as an index that holds no audio. Commit it with this file.
{base}

# Check for one platform only: "windows" or "mac".
# platform = "windows"

# Fail on warnings too.
# deny-warnings = true

# Make a rule "off", a "warning" or an "error". `osbd-lint rules` lists them.
# [rules]
# unused-sound = "warning"
{build}"#
    )
}

fn build_table(package: &str) -> String {
    let output = quoted(&format!("{package}.zip"));
    format!(
        r#"
# What `osbd-lint build` makes. With this table, `osbd-lint` checks recordings as they will be built.
[build]
# Of two packages that change one sound, that with the higher number wins.
output = {output}

# Make each replacement as loud as the stock sound.
# match-loudness = true

# Cut the gaps and smooth the clicks where loops and pieces of music join.
# mend-loops = true

# What the installer shows.
# name = "My mod"
# version = "1.0"
# creator = "My name"
# readme = "What it changes."
"#
    )
}

/// Returns this repository, as a workflow names it.
pub fn action() -> &'static str {
    env!("CARGO_PKG_REPOSITORY").trim_start_matches("https://github.com/")
}

/// Quotes a name for a workflow. GitHub works out `${{ … }}` even between quotes, and YAML takes
/// some invisible characters for line ends.
fn workflow_value(name: &str) -> Result<String, Failure> {
    let is_invisible = |character: char| {
        character.is_control() || "\u{2028}\u{2029}\u{FEFF}\u{FFFE}\u{FFFF}".contains(character)
    };
    let obstacle = match name {
        _ if name.contains("${{") => "`${{`, which GitHub would run as code",
        _ if name.contains(is_invisible) => "an invisible character",
        _ => return Ok(quoted(name)),
    };
    Err(Failure::new(format!("a workflow cannot name `{name}`, as that has {obstacle}"))
        .help("Rename it, and run `init` again."))
}

/// `folder` leads from the repository's root to the config, and is empty if that is the root.
pub fn workflow(folder: &str, uses_lfs: bool, package: Option<&str>) -> Result<String, Failure> {
    let with = |inputs: &[(&str, Option<String>)]| {
        let lines = inputs
            .iter()
            .filter_map(|(key, value)| Some(format!("          {key}: {}\n", value.as_ref()?)));
        let lines: String = lines.collect();
        if lines.is_empty() { lines } else { format!("        with:\n{lines}") }
    };
    let checkout = with(&[("lfs", uses_lfs.then(|| "true".into()))]);
    let folder = (!folder.is_empty()).then(|| workflow_value(folder)).transpose()?;
    let package = package.map(workflow_value).transpose()?;
    let lint = with(&[("working-directory", folder), ("package", package)]);
    let action = action();
    let version = env!("CARGO_PKG_VERSION");
    Ok(format!(
        "name: Sounds
on:
  pull_request:
  push:
    branches: [main, master]
permissions:
  contents: read
jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
{checkout}      - uses: {action}@v{version}
{lint}"
    ))
}
