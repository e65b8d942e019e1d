//! Reads the keys of `osbd-lint.toml`.

use std::path::{Path, PathBuf};

use super::Config;
use super::toml_file::{Entry, TomlFile};
use crate::failure::Failure;
use crate::input::Platform;
use crate::lint::policy::Ignore;
use crate::rules::{self, Severity};
use crate::stored;

/// Version 2 added the `[build]` table, and changed nothing else.
const VERSION: u64 = 2;

#[derive(Clone, Copy)]
enum Key {
    Version,
    Paths,
    Base,
    Standalone,
    Platform,
    Audio,
    Baseline,
    DenyWarnings,
    Rules,
    Ignore,
    Build,
}

const KEYS: [(&str, Key); 11] = [
    ("version", Key::Version),
    ("paths", Key::Paths),
    ("base", Key::Base),
    ("standalone", Key::Standalone),
    ("platform", Key::Platform),
    ("audio", Key::Audio),
    ("baseline", Key::Baseline),
    ("deny-warnings", Key::DenyWarnings),
    ("rules", Key::Rules),
    ("ignore", Key::Ignore),
    ("build", Key::Build),
];

#[derive(Clone, Copy)]
enum IgnoreKey {
    Rule,
    Resources,
    Reason,
}

const IGNORE_KEYS: [(&str, IgnoreKey); 3] =
    [("rule", IgnoreKey::Rule), ("resources", IgnoreKey::Resources), ("reason", IgnoreKey::Reason)];

const PLATFORMS: [(&str, Platform); 2] = [("windows", Platform::Windows), ("mac", Platform::Mac)];

/// The last three are the names of the command line's flags.
const SEVERITIES: [(&str, Option<Severity>); 6] = [
    ("off", None),
    ("warning", Some(Severity::Warning)),
    ("error", Some(Severity::Error)),
    ("allow", None),
    ("warn", Some(Severity::Warning)),
    ("deny", Some(Severity::Error)),
];

impl Config {
    pub fn parse(bytes: &[u8], path: &Path) -> Result<Self, Failure> {
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let file = TomlFile { path, text: &text };
        let document = file.parse()?;
        let entries = file.root(&document).table()?;

        // A newer file may have new keys, so its version is looked at first.
        if let Some(version) = entries.iter().find(|entry| entry.key == "version") {
            stored::refuse_newer(path, version.whole_number()?, VERSION)?;
        }
        let mut config = Self { file: Some(path.into()), ..Self::default() };
        for entry in entries {
            config.set(entry, path)?;
            if config.standalone && !config.bases.is_empty() {
                let failure = Failure::new("`base` and `standalone` contradict each other");
                return Err(entry.blame(failure.help("Keep one of them.")));
            }
        }
        Ok(config)
    }

    fn set(&mut self, entry: Entry<'_>, file: &Path) -> Result<(), Failure> {
        // A config written on Windows must work in CI on Linux.
        let path = |item: Entry<'_>| Ok(file.with_file_name(item.text()?.replace('\\', "/")));
        let paths = || -> Result<Vec<PathBuf>, Failure> {
            let form = format!("{} = [\"first\", \"second\"]", entry.key);
            entry.list(&form)?.into_iter().map(path).collect()
        };
        match entry.key_among(&KEYS)? {
            Key::Version => {}
            Key::Paths => self.paths = paths()?,
            Key::Base if entry.is_list() => self.bases = paths()?,
            Key::Base => self.bases = vec![path(entry)?],
            Key::Standalone => self.standalone = entry.boolean()?,
            Key::Platform => self.platform = Some(entry.one_of(&PLATFORMS)?),
            Key::Audio => self.audio = entry.boolean()?,
            Key::Baseline => self.baseline = Some(path(entry)?),
            Key::DenyWarnings => self.policy.deny_warnings = entry.boolean()?,
            Key::Rules => {
                for setting in entry.table()? {
                    let rule = rule_called(setting.key, setting)?;
                    self.policy.severities.insert(rule, setting.one_of(&SEVERITIES)?);
                }
            }
            Key::Build => self.build = Some(super::build::settings(entry, path)?),
            Key::Ignore => {
                for table in entry.list("[[ignore]]")? {
                    self.policy.ignores.extend(ignores(table)?);
                }
            }
        }
        Ok(())
    }
}

fn rule_called(name: &str, entry: Entry<'_>) -> Result<&'static str, Failure> {
    rules::find(name).map(|rule| rule.name).map_err(|failure| entry.blame(failure))
}

/// Reads one `[[ignore]]` table, which gives an ignore for each of its resources.
fn ignores(table: Entry<'_>) -> Result<Vec<Ignore>, Failure> {
    let mut rule = None;
    let mut resources = Vec::new();
    let mut has_reason = false;
    for entry in table.table()? {
        match entry.key_among(&IGNORE_KEYS)? {
            IgnoreKey::Rule => rule = Some(rule_called(entry.text()?, entry)?),
            IgnoreKey::Resources => resources = entry.list("resources = [\"OSBDname.amb\"]")?,
            IgnoreKey::Reason => has_reason = !entry.text()?.trim().is_empty(),
        }
    }
    let needs = |what: &str| table.blame(Failure::new(format!("this ignore needs {what}")));
    let rule = rule.ok_or_else(|| needs("a `rule`"))?;
    if resources.is_empty() {
        return Err(needs("a name in `resources`")
            .help("To switch a rule off everywhere, set it to \"off\" under `[rules]`."));
    }
    if !has_reason {
        return Err(needs("a `reason`"));
    }
    resources.into_iter().map(|name| Ok(Ignore { rule, resource: name.text()?.into() })).collect()
}
