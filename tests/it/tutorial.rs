//! Follows docs/tutorial.md in a copy of docs/practice. `UPDATE_DOCS=1` writes the output into the
//! page, and makes the practice game again.

use std::fs;
use std::path::PathBuf;

use crate::support::*;

const PAGE: &str = "docs/tutorial.md";
const PRACTICE: &str = "docs/practice";
const SCRIPT: &str = "func void main(void)
{
\tsound_dialog_play guard_hello
\tsleep 120
\tsound_dialog_play guard_bye
}
";

fn is_updating() -> bool {
    std::env::var_os("UPDATE_DOCS").is_some()
}

/// A reader of the page, at a terminal.
struct Reader {
    folder: Folder,
    working_directory: PathBuf,
}

impl Reader {
    /// Types each command of a `console` block, and returns the block with what they printed.
    fn type_commands(&mut self, block: &str) -> String {
        let commands = block.lines().filter_map(|line| line.strip_prefix("$ "));
        commands.map(|line| format!("$ {line}\n{}", self.type_command(line))).collect()
    }

    fn type_command(&mut self, line: &str) -> String {
        match line.split_once(' ').unwrap_or((line, "")) {
            ("cd", path) => self.working_directory.push(path),
            ("git", args) => {
                git(&self.folder, &format!("-C {} {args}", self.working_directory.display()));
            }
            ("osbd-lint", args) => {
                let mut command =
                    command_in(&self.folder.path("").join(&self.working_directory), args);
                let run = Run::of(command.env("COLUMNS", "100"));
                assert_eq!(run.stderr, "", "{line}");
                assert_eq!(run.code, i32::from(run.stdout.contains("Failed: ")), "{line}");
                // The note goes once Cargo.toml names the real repository.
                let lines = run.stdout.lines().filter(|line| !line.contains("`OWNER`"));
                return lines.map(|line| format!("{}\n", line.trim_end())).collect();
            }
            _ => panic!("the tutorial's test cannot type `{line}`"),
        }
        String::new()
    }

    /// Does what a block's opening line says, and returns what the block should hold. After its
    /// language, that line may have `shows PATH` or `saves PATH`.
    fn follow(&mut self, opening: &str, block: &str) -> String {
        match *opening.split(' ').collect::<Vec<_>>() {
            ["console"] => self.type_commands(block),
            [_, "shows", path] => self.folder.read(path).replace("\r\n", "\n"),
            [_, "saves", path] => {
                Tree::default().with_file(path, block).write(&self.folder.path("")).unwrap();
                block.into()
            }
            // These set up a terminal, or draw.
            ["bat" | "sh" | "text"] => block.into(),
            _ => panic!("the tutorial's test cannot follow `{opening}`"),
        }
    }
}

#[test]
fn the_tutorial_shows_what_its_commands_print() {
    if is_updating() {
        oni_folder().write(&repository(PRACTICE).join("Oni")).unwrap();
    }
    let page = fs::read_to_string(repository(PAGE)).unwrap();
    let folder = Folder::of(&Tree::read(&repository(PRACTICE)).unwrap());
    fs::remove_dir(folder.path(".git")).unwrap();
    let mut reader = Reader { folder, working_directory: ".".into() };

    let mut parts: Vec<String> = page.split("```").map(Into::into).collect();
    for fenced in parts.iter_mut().skip(1).step_by(2) {
        let (opening, block) = fenced.split_once('\n').unwrap();
        let followed = reader.follow(opening, block);
        assert!(is_updating() || followed == block, "{PAGE} has:\n{block}\nand not:\n{followed}");
        *fenced = format!("{opening}\n{followed}");
    }
    if is_updating() {
        fs::write(repository(PAGE), parts.join("```")).unwrap();
    }
    for package in ["80100MyDub.zip", "80200MyMusic.zip"] {
        let report = reader.folder.lint(&format!("{package} --base Oni/GameDataFolder"));
        assert_eq!(report.rules(), NOTHING);
        assert_eq!(*report.summary("platforms"), serde_json::json!(["Windows", "Mac"]));
    }
}

#[test]
fn the_practice_game_is_invented() {
    let stored = || Tree::read(&repository(PRACTICE).join("Oni")).unwrap();
    assert!(is_updating() || stored().files == oni_folder().files, "run with UPDATE_DOCS=1");
}

/// A game with two lines and a door, and an Anniversary Edition in which one of two packages has
/// turned the door down.
fn oni_folder() -> Tree {
    let tone = |name: &str, ticks| Resource::sound(name, Sound::MONO.playing(Signal::TONE, ticks));
    let line = |name: &str, ticks| {
        const PLAY_ONCE: u32 = 2;
        let ambient = Ambient { flags: PLAY_ONCE, ..Ambient::of(name) };
        let sound = format!("{name}.aif");
        [
            Resource::osbd(&format!("{name}.amb"), ambient),
            group(name, &[&sound]),
            tone(&sound, ticks),
        ]
    };
    let creaks = |volume| {
        Resource::osbd("creaks.grp", Group { volume, ..Group::of(["creak1.aif", "creak2.aif"]) })
    };
    let game = |volume, bye_ticks| {
        let gate = [door("gate_open"), impulse("gate_open", "creaks"), creaks(volume)];
        let rest = [tone("creak1.aif", 24), tone("creak2.aif", 30)];
        let lines = [line("guard_hello", 90), line("guard_bye", bye_ticks)].concat();
        let level0 = Level::new(0, gate.into_iter().chain(rest).chain(lines));
        Tree::of_levels([level0, Level::new(1, [lab()])]).with_file("IGMD/lab/main.bsl", SCRIPT)
    };
    let package = |name: &str, resource| {
        Tree::default()
            .with_file("Mod_Info.cfg", format!("AEInstallVersion -> 2.0\nNameOfMod -> {name}\n"))
            .with_oni("oni/win_only/level0_Final/", &resource, Windows)
    };
    let installed = "<list>\n  <int>70100</int>\n  <int>70200</int>\n</list>\n";
    Tree::default()
        .with_tree("GameDataFolder/", game(1.0, 60))
        .with_tree("AE/GameDataFolder/", game(0.05, 45).with_file("installed_mods.xml", installed))
        .with_tree(
            "AE/AEInstaller/packages/70100Voices/",
            package("Voices", tone("guard_bye.aif", 45)),
        )
        .with_tree("AE/AEInstaller/packages/70200Quiet/", package("Quiet", creaks(0.05)))
}
