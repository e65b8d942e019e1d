//! Words the `build` command that a finding offers. It can be pasted into cmd, PowerShell and sh.

use super::Wording;
use crate::game::Game;
use crate::input::{FileId, FileKind, Layer, Role};

const SOURCES: &str = "path/to/sources";
/// More paths than this make no command that anyone would read.
const MOST_PATHS: usize = 4;

/// Says how the sound in a file would be built.
#[derive(Debug)]
pub enum Rebuild {
    /// The file is a recording, and these arguments build the mod that holds it.
    Command(String),
    /// The file is a recording, and a package that `build` wrote is linted beside it.
    Done,
    /// The file is a recording, and is being judged as `build` makes it.
    Underway,
    /// The file is packed, and where its recording lies is not known.
    Packed,
}

impl Rebuild {
    pub fn of(game: &Game<'_>, file: FileId) -> Self {
        let inventory = game.build.inventory;
        let source = &inventory.files[file];
        if !source.kind().is_some_and(FileKind::is_recording) || source.archive().is_some() {
            return Self::Packed;
        }
        if game.build.layers().any(|layer| layer.is_built) {
            return Self::Underway;
        }
        if inventory.own_layers().any(Layer::is_from_build) {
            return Self::Done;
        }
        let paths = |role, stand_in: &str| -> Vec<String> {
            let roots = inventory.roots.iter().filter(|root| root.role == role);
            roots
                .map(|root| quoted(&inventory.shown(&root.path)).unwrap_or_else(|| stand_in.into()))
                .collect()
        };
        let whole_mod = paths(Role::Context, SOURCES);
        let sources = if whole_mod.is_empty() { paths(Role::Linted, SOURCES) } else { whole_mod };
        let sources = if sources.len() > MOST_PATHS { SOURCES.into() } else { sources.join(" ") };
        let bases = paths(Role::Base, "path/to/GameDataFolder");
        let bases: String = bases.iter().map(|base| format!(" --base {base}")).collect();
        let is_standalone = bases.is_empty() && game.build.recipe.is_closed;
        let under = if is_standalone { " --standalone" } else { &bases };
        Self::Command(format!("{sources} -o 80100MyMod.zip{under}"))
    }

    /// Returns `None` for a file of the base, whose sounds are not the modder's to build.
    pub fn unless_in_base(game: &Game<'_>, file: FileId) -> Option<Self> {
        (!game.build.inventory.files.is_in_base(file.whole())).then(|| Self::of(game, file))
    }

    /// Returns a sentence that says to run `build`, with an option if it needs one. `deed` says
    /// what it then does, as in "cuts the silence off".
    pub fn advice(&self, option: Option<&str>, deed: &str) -> String {
        let flag = option.map(|option| format!(" --{option}")).unwrap_or_default();
        match (self, option) {
            (Self::Command(arguments), _) => {
                format!("Make the package with `osbd-lint build {arguments}{flag}`, which {deed}.")
            }
            (Self::Done, _) => format!(
                "`osbd-lint build{flag}` {deed}, and leaves the recording as it is. So lint only the \
                 package; or run `osbd-lint init --build`, to have recordings checked as they will be built."
            ),
            (Self::Underway, Some(option)) => format!(
                "`osbd-lint build{flag}` {deed}. To keep that on, set `{option} = true` under \
                 `[build]` in the config."
            ),
            (Self::Underway, None) => format!("`osbd-lint build` {deed}."),
            (Self::Packed, _) => {
                format!("Give its recording to `osbd-lint build{flag}`, which {deed}.")
            }
        }
    }

    /// Gives a finding that advice as its help.
    pub fn advise(&self, wording: Wording, option: Option<&str>, deed: &str) -> Wording {
        wording.help(self.advice(option, deed))
    }
}

/// Returns a path as one word that means the same to every shell, if it can be written so.
pub fn quoted(path: &str) -> Option<String> {
    let has_only = |others: &str| {
        path.chars().all(|letter| letter.is_alphanumeric() || others.contains(letter))
    };
    let path = if path.starts_with('-') { format!("./{path}") } else { path.into() };
    if has_only("-./:_") {
        Some(path)
    } else {
        has_only(" #&'()+,-./:;=@[]_~").then(|| format!("\"{path}\""))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_one_word_and_only_a_path() {
        assert_eq!(quoted("my-mod/lines").unwrap(), "my-mod/lines");
        assert_eq!(quoted("My Mod (2)/R&D's").unwrap(), r#""My Mod (2)/R&D's""#);
        assert_eq!(quoted("-o").unwrap(), "./-o");
    }

    #[test]
    fn what_a_shell_expands_inside_quotes_is_refused() {
        for path in ["$HOME", "%PATH%", "a`b", "a\"b", "a!b", "a\\b", "a\nb"] {
            assert_eq!(quoted(path), None, "{path}");
        }
    }
}
