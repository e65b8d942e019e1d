//! Explains each command and option of ours that a finding or a note may mention.

pub struct Usage {
    /// A mention starts with this.
    pub start: &'static str,
    pub meaning: &'static str,
}

impl Usage {
    /// Returns what a piece of code mentions. A patch has options too, so `--` is not enough.
    pub fn mentioned_in(code: &str) -> Option<&'static Self> {
        USAGES.iter().find(|usage| {
            code.strip_prefix(usage.start)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with(' '))
        })
    }

    /// Returns the id of its explanation.
    pub fn id(&self) -> String {
        let word = self.start.rsplit(' ').next().unwrap_or(self.start);
        format!("about-{}", word.trim_start_matches('-'))
    }
}

const fn usage(start: &'static str, meaning: &'static str) -> Usage {
    Usage { start, meaning }
}

pub const USAGES: &[Usage] = &[
    usage(
        "--base",
        "Is followed by the game's GameDataFolder, so that links to stock sounds are checked. Add \
         another for each package that the mod needs.",
    ),
    usage(
        "--standalone",
        "Says that the mod needs nothing of the game, so a name that it lacks is an error.",
    ),
    usage("--platform", "Is followed by windows or mac, and leaves the other platform out."),
    usage("--audio", "Decodes the audio of a whole game too, which takes some seconds."),
    usage("--diff", "Shows what could be mended automatically, and changes nothing."),
    usage("--fix", "Changes the mod's files, to mend what has one right answer."),
    usage(
        "--unsafe-fixes",
        "Goes with --diff or --fix, and follows guesses too, such as the nearest spelling.",
    ),
    usage("--deny-warnings", "Makes a warning fail the check, as an error does."),
    usage("-A", "Is followed by the name of a rule, and switches that rule off."),
    usage(
        "--write-baseline",
        "Is followed by a new file's name, and notes today's findings in that file.",
    ),
    usage("--baseline", "Is followed by the name of such a file, and hides the findings in it."),
    usage(
        "--format",
        "Is followed by concise for a line to a finding, json for other programs, or html for this \
         report.",
    ),
    usage(
        "osbd-lint build",
        "Makes a package of your recordings, which it leaves as they are. Its paths in this report \
         start in the folder that holds the mod. After --base, give the game's whole path.",
    ),
    usage(
        "--match-loudness",
        "Goes with build, and makes a replacement as loud as the stock sound.",
    ),
    usage("--mend-loops", "Goes with build, and cuts the gaps and smooths the clicks of loops."),
    usage("osbd-lint show", "Is followed by a sound's name and the mod, and prints its chain."),
    usage("osbd-lint list", "Is followed by a mod or a game, and prints the names of its sounds."),
    usage("--seconds", "Goes with render, and says when a loop is told to stop."),
    usage("osbd-lint", "Type any other command as it stands. With --help, it explains itself."),
];
