//! Holds the text of the files that `init` writes.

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

pub fn config(paths: &[String], bases: &[String]) -> String {
    let paths = match paths {
        [] => "# paths = [\"sounds\"]".into(),
        paths => format!("paths = {}", list(paths)),
    };
    let base = base_line(bases);
    format!(
        r#"# Settings for osbd-lint. Paths start from this file's folder.
version = 1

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
"#
    )
}

/// This repository, as a workflow names it.
pub fn action() -> &'static str {
    env!("CARGO_PKG_REPOSITORY").trim_start_matches("https://github.com/")
}

/// `folder` leads from the repository's root to the config, and is empty if that is the root.
pub fn workflow(folder: &str, uses_lfs: bool) -> String {
    let with = |key: &str, value: &str| format!("        with:\n          {key}: {value}\n");
    let checkout = if uses_lfs { with("lfs", "true") } else { String::new() };
    let lint =
        if folder.is_empty() { String::new() } else { with("working-directory", &quoted(folder)) };
    let action = action();
    format!(
        "name: Sounds
on: pull_request
permissions:
  contents: read
jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
{checkout}      - uses: {action}@main
{lint}"
    )
}
