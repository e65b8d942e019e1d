//! `osbd-lint.toml`.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;

use crate::failure::Failure;
use crate::game::nearest;
use crate::input::{Platform, stored};
use crate::lint::policy::{Ignore, Policy};
use crate::rules::{self, Severity};

const FILE_NAME: &str = "osbd-lint.toml";
const VERSION: u64 = 1;

/// Its paths are relative to the working directory.
#[derive(Debug, Default)]
pub struct Config {
    pub file: Option<PathBuf>,
    pub paths: Vec<PathBuf>,
    pub base: Option<PathBuf>,
    pub standalone: bool,
    pub platform: Option<Platform>,
    pub baseline: Option<PathBuf>,
    pub policy: Policy,
}

#[derive(Deserialize)]
struct Stamp {
    version: Option<u64>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct File {
    #[serde(rename = "version")]
    _version: Option<u64>,
    paths: Vec<String>,
    base: Option<Spanned<String>>,
    standalone: bool,
    platform: Option<Platform>,
    baseline: Option<String>,
    deny_warnings: bool,
    rules: BTreeMap<Spanned<String>, Level>,
    ignore: Vec<IgnoreTable>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Level {
    #[serde(alias = "allow")]
    Off,
    #[serde(alias = "warn")]
    Warning,
    #[serde(alias = "deny")]
    Error,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct IgnoreTable {
    rule: Spanned<String>,
    resources: Spanned<Vec<String>>,
    reason: Spanned<String>,
}

impl Config {
    /// Without `named`, the nearest file at or above the working directory, else the first path's.
    pub fn load(named: Option<&Path>, first_path: Option<&Path>) -> Result<Self, Failure> {
        let beside_path = || first_path.map(|it| it.join(FILE_NAME)).filter(|it| it.is_file());
        match named.map(PathBuf::from).or_else(nearest_upwards).or_else(beside_path) {
            Some(path) => Self::parse(&stored::read(&path)?, &path),
            None => Ok(Self::default()),
        }
    }

    pub fn parse(bytes: &[u8], path: &Path) -> Result<Self, Failure> {
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let lines_before =
            |span: Range<usize>| text.bytes().take(span.start).filter(|&it| it == b'\n').count();
        let at = |span: Range<usize>, failure: Failure| Failure {
            message: format!("{}:{}: {}", path.display(), lines_before(span) + 1, failure.message),
            ..failure
        };
        let not_toml = |error: toml::de::Error| {
            let span = error.span().unwrap_or_default();
            let line = text.lines().nth(lines_before(span.clone())).unwrap_or_default();
            at(span, explain(error.message(), line))
        };
        // A newer file may have new keys, so its version is looked at first.
        let stamp: Stamp = toml::from_str(&text).map_err(not_toml)?;
        stored::refuse_newer(path, stamp.version.unwrap_or(1), VERSION)?;
        let file: File = toml::from_str(&text).map_err(not_toml)?;

        if let Some(base) = file.base.as_ref().filter(|_| file.standalone) {
            return Err(at(
                base.span(),
                Failure::new("`base` and `standalone` contradict each other")
                    .help("Keep one of them."),
            ));
        }
        let rule = |name: &Spanned<String>| {
            rules::find(name.get_ref()).map(|rule| rule.name).map_err(|it| at(name.span(), it))
        };
        let mut policy = Policy { deny_warnings: file.deny_warnings, ..Policy::default() };
        for (name, level) in &file.rules {
            policy.levels.insert(rule(name)?, level.severity());
        }
        for table in file.ignore {
            let rule = rule(&table.rule)?;
            if table.reason.get_ref().trim().is_empty() {
                return Err(at(table.reason.span(), Failure::new("an ignore needs a reason")));
            } else if table.resources.get_ref().is_empty() {
                let help = "To switch a rule off everywhere, set it to \"off\" under `[rules]`.";
                return Err(at(
                    table.resources.span(),
                    Failure::new("an ignore needs a resource").help(help),
                ));
            }
            policy.ignores.extend(
                table.resources.into_inner().into_iter().map(|resource| Ignore { rule, resource }),
            );
        }

        // A config written on Windows must work in CI on Linux.
        let resolve = |written: &str| path.with_file_name(written.replace('\\', "/"));
        Ok(Self {
            file: Some(path.into()),
            paths: file.paths.iter().map(|it| resolve(it)).collect(),
            base: file.base.map(|it| resolve(it.get_ref())),
            standalone: file.standalone,
            platform: file.platform,
            baseline: file.baseline.as_deref().map(resolve),
            policy,
        })
    }
}

impl Level {
    fn severity(self) -> Option<Severity> {
        match self {
            Self::Off => None,
            Self::Warning => Some(Severity::Warning),
            Self::Error => Some(Severity::Error),
        }
    }
}

/// The search ends at the repository's root: a config belongs to its repository.
fn nearest_upwards() -> Option<PathBuf> {
    let mut relative = PathBuf::new();
    for folder in std::env::current_dir().ok()?.ancestors() {
        if folder.join(FILE_NAME).is_file() {
            return Some(relative.join(FILE_NAME));
        } else if folder.join(".git").exists() {
            break;
        }
        relative.push("..");
    }
    None
}

/// Adds a suggestion to one of serde's or toml's messages about `line`.
fn explain(message: &str, line: &str) -> Failure {
    let failure = Failure::new(
        message
            .trim_end()
            .replace("unknown field", "unknown key")
            .replace("unknown variant", "unknown value"),
    );
    // Such a message quotes the unknown word, then each of the known ones.
    let mut quoted = message.split('`').skip(1).step_by(2);
    let suggestion = quoted
        .next()
        .filter(|_| message.starts_with("unknown"))
        .and_then(|word| nearest(word, quoted));
    // A line that was copied from a web page may hold these.
    let is_typeset = |it: &char| !it.is_ascii() && (it.is_whitespace() || "‘’“”".contains(*it));
    if let Some(code) =
        line.chars().find(is_typeset).map(u32::from).filter(|_| suggestion.is_none())
    {
        return failure
            .help(format!("The line holds U+{code:04X}. Use plain spaces and straight quotes."));
    }
    match suggestion {
        Some(word) => failure.help(format!("Did you mean `{word}`?")),
        None if message.contains("escape") || message.contains("unicode value") => failure.help(
            "In double quotes, `\\` starts an escape. Write paths with `/`, or in single quotes.",
        ),
        None => failure,
    }
}
