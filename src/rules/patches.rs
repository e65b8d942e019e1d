//! Holds the rules for a package's `.oni-patch` files.

use super::faults::ReadersFault;
use super::wording::GIVE_DEPENDENCY;
use super::{
    Draft, ERROR, Edit, Example, Facts, NEVER_SKIPPED, Related, Rule, Subject, WARNING, Wording,
};
use crate::formats::Fault;
use crate::formats::xml::{Misplaced, SourceFault};
use crate::game::Game;
use crate::input::{FileId, LayerKind, Origin};
use crate::install::{NoTarget, NotApplied, PatchNote, PatchNoteKind, Setter};

pub const RULES: &[Rule] = &[
    Rule {
        name: "bad-patch",
        severity: ERROR,
        what: "XmlTools would stop at a directive of a `.oni-patch`, the patch has no target, or \
               OniSplit would refuse the result.",
        why: "The directives before the error stay applied. The rest of the patch is lost, and so \
              is every later patch of any package.",
        help: "Correct the directive. An export of the target by OniSplit shows the XML that it \
               works on.",
        example: Example {
            note: "The game's group `steps` has no element `permutation`: letter case counts.",
            faulty: r#"
                80100Steps/patches/common/level0_Final/OSBDsteps.grp.oni-patch
                    @XML_TOOLS Version "2.0"
                    @REMOVE_NODES XPathExpression "//permutation[Sound='step2.aif']""#,
            mended: r#"
                80100Steps/patches/common/level0_Final/OSBDsteps.grp.oni-patch
                    @XML_TOOLS Version "2.0"
                    @REMOVE_NODES XPathExpression "//Permutation[Sound='step2.aif']""#,
        },
        check: |game| from_notes(game, |note| bad_patch(game, note)),
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "idle-patch",
        severity: WARNING,
        what: "A directive of a `.oni-patch` is skipped or changes nothing, or a part of it is \
               ignored.",
        why: "XmlTools reports nothing, and the player does not get the change as it was meant.",
        help: "Correct the directive, or remove it.",
        example: Example {
            note: "`-c` must give the whole of the old name, which in the game's group is \
                   `step2.aif`.",
            faulty: r#"
                80100Steps/patches/common/level0_Final/OSBDsteps.grp.oni-patch
                    @XML_TOOLS Version "2.0"
                    @COMMAND Options "--replace-value -e Sound -c step2 -n step1.aif""#,
            mended: r#"
                80100Steps/patches/common/level0_Final/OSBDsteps.grp.oni-patch
                    @XML_TOOLS Version "2.0"
                    @COMMAND Options "--replace-value -e Sound -c step2.aif -n step1.aif""#,
        },
        check: |game| from_notes(game, |note| idle_patch(game, note)),
        skip_reasons: NEVER_SKIPPED,
    },
    Rule {
        name: "unchecked-patch",
        severity: WARNING,
        what: "A `.oni-patch` may bear on sound, and could not be applied here: it has custom \
               code, its target is unknown, its effect on the sounds of a door or the like cannot \
               be told, or it is over a limit.",
        why: "The installer applies it to the player's own data, so its result was not checked.",
        help: "Make the change with `@COMMAND`, lint a GameDataFolder with the mod installed, or \
               ship the whole resource in place of the patch.",
        example: Example {
            note: "Custom code is never run here. A command that does the same can be checked.",
            faulty: r#"
                80100Steps/patches/common/level0_Final/OSBDsteps.grp.oni-patch
                    @XML_TOOLS Version "2.0"
                    @CUSTOM_CODE
                    <code>
                    $xmlData = $xmlData.replace("step2.aif", "step1.aif");
                    </code>"#,
            mended: r#"
                80100Steps/patches/common/level0_Final/OSBDsteps.grp.oni-patch
                    @XML_TOOLS Version "2.0"
                    @COMMAND Options "--replace-value -e Sound -c step2.aif -n step1.aif""#,
        },
        check: |game| from_notes(game, unchecked_patch),
        skip_reasons: NEVER_SKIPPED,
    },
];

fn from_notes(game: &Game<'_>, judge: impl Fn(&PatchNote) -> Option<Draft>) -> Vec<Draft> {
    game.build.patching().notes.iter().filter_map(judge).collect()
}

fn draft(note: &PatchNote, facts: impl Facts) -> Draft {
    let subject = Some(Subject::Resource(note.resource.clone()));
    Draft { subject, ..Draft::on_file(note.place, note.origin, facts) }
}

fn bad_patch(game: &Game<'_>, note: &PatchNote) -> Option<Draft> {
    match &note.kind {
        PatchNoteKind::Error { fault, lost } => {
            let files = &game.build.inventory.files;
            let first_lost = lost.iter().copied().find(|file| !files.is_in_base(file.whole()));
            let draft = draft(note, Stops { fault: fault.clone(), lost: lost.len(), first_lost });
            // An error in a base package becomes the mod's concern once it loses the mod's patch.
            Some(match first_lost.filter(|_| note.origin.is_base) {
                Some(file) => draft.target(files[file].stem().as_bytes()),
                None => draft,
            })
        }
        PatchNoteKind::NoTarget(why) => Some(
            draft(note, Untargeted { why: why.clone(), level: note.origin.level }).field("target"),
        ),
        PatchNoteKind::Import(SourceFault::Rejected(fault)) => {
            Some(draft(note, Refused(fault.clone())).field("import"))
        }
        _ => None,
    }
}

#[derive(Debug)]
struct Stops {
    fault: Fault,
    lost: usize,
    /// Holds the first of the lost patches that is the mod's own.
    first_lost: Option<FileId>,
}

impl Facts for Stops {
    fn word(&self) -> Wording {
        let mut wording = ReadersFault::new("cannot be patched: ", &self.fault).word();
        match self.lost {
            0 => {}
            1 => wording.predicate += ", so 1 later patch that bears on sound is lost",
            lost => {
                wording.predicate +=
                    &format!(", so {lost} later patches that bear on sound are lost")
            }
        }
        wording
    }

    fn related(&self) -> Vec<Related> {
        Vec::from_iter(self.first_lost.map(|file| Related::named(file.whole(), "never applied")))
    }
}

#[derive(Debug)]
struct Untargeted {
    why: NoTarget,
    level: u8,
}

impl Facts for Untargeted {
    fn word(&self) -> Wording {
        let missing = Wording::new(
            "",
            format!("is patched, but level {} has no resource of that name", self.level),
        );
        let wording = match &self.why {
            NoTarget::IsSound => Wording::new("", "is a SNDD, which cannot be patched")
                .help("Ship the new sound as a `.oni` of the same name."),
            NoTarget::InOtherLevel(level) => missing
                .help(format!("It is in level {level}: move the patch to `level{level}_Final`.")),
            NoTarget::Missing(Some(name)) => {
                missing.help(format!("Did you mean `{name}`? Rename the patch."))
            }
            NoTarget::Missing(None) => {
                missing.help("Name the patch after its target, as in `OSBDdoor.grp.oni-patch`.")
            }
        };
        wording.effect("The patch changes nothing, and may keep later patches from being applied.")
    }
}

#[derive(Debug)]
struct Refused(Fault);

impl Facts for Refused {
    fn word(&self) -> Wording {
        let Self(fault) = self;
        let wording = ReadersFault::new("cannot be imported once it is patched: ", fault).word();
        Wording { label: "after this".into(), ..wording }
            .effect("OniSplit stops at this resource, and converts no more of the patched ones.")
    }

    fn edit(&self) -> Option<Edit> {
        let Self(fault) = self;
        fault.kind.replacement().map(Edit::Value)
    }
}

/// Returns the findings of `misplaced-element` in patched records.
pub fn misplaced_elements(game: &Game<'_>) -> Vec<Draft> {
    from_notes(game, |note| {
        let PatchNoteKind::Import(SourceFault::Misplaced(misplaced)) = &note.kind else {
            return None;
        };
        let draft = draft(note, Moved(misplaced.clone()));
        Some(draft.field(misplaced.found.clone()).at_most_warning(misplaced.harmless))
    })
}

#[derive(Debug)]
struct Moved(Misplaced);

impl Facts for Moved {
    fn word(&self) -> Wording {
        let Self(misplaced) = self;
        let wording = Wording { label: "after this".into(), ..misplaced.word() };
        if misplaced.harmless {
            return wording;
        }
        wording.help(
            "An added element goes last. To change a field in its place, use \
             `--replace-all-values`.",
        )
    }
}

fn idle_patch(game: &Game<'_>, note: &PatchNote) -> Option<Draft> {
    let (fault, setter) = match &note.kind {
        PatchNoteKind::Idle(fault, setter) => (fault, *setter),
        PatchNoteKind::Suspect(suspect) if suspect.is_certain => (&suspect.mistake, None),
        _ => return None,
    };
    let package = |origin: Origin| {
        (origin.kind == LayerKind::Package).then(|| game.build.inventory[origin.layer].name.clone())
    };
    let package = match setter {
        Some(Setter::OtherPatch(origin) | Setter::Resource(origin)) => package(origin),
        _ => None,
    };
    Some(draft(note, Idle { fault: fault.clone(), setter, package }))
}

#[derive(Debug)]
struct Idle {
    fault: Fault,
    setter: Option<Setter>,
    /// Holds the name of the setter's package, if it has one.
    package: Option<String>,
}

impl Facts for Idle {
    fn word(&self) -> Wording {
        let wording = ReadersFault::new("is not patched as meant: ", &self.fault).word();
        let source = match (self.setter, &self.package) {
            (None, _) => return wording,
            (Some(Setter::SamePatch), _) => "An earlier directive of this patch set that.".into(),
            (Some(Setter::OtherPatch(_)), Some(package)) => {
                format!("A patch of `{package}` set that.")
            }
            (Some(Setter::OtherPatch(_)), None) => "An earlier patch set that.".into(),
            (Some(Setter::Resource(_)), Some(package)) => {
                format!("The package `{package}` set that.")
            }
            (Some(Setter::Resource(origin)), None) if origin.kind == LayerKind::Game => {
                "That comes from the game.".into()
            }
            (Some(Setter::Resource(_)), None) => "That comes from the mod's own file.".into(),
        };
        let help = format!("{source} {}", wording.help.as_deref().unwrap_or_default());
        wording.help(help)
    }
}

fn unchecked_patch(note: &PatchNote) -> Option<Draft> {
    match &note.kind {
        PatchNoteKind::Unchecked(why_not) => Some(draft(note, *why_not)),
        PatchNoteKind::OverLimit(fault) => {
            Some(draft(note, ReadersFault::new("has a patch that was not checked: ", fault)))
        }
        _ => None,
    }
}

impl Facts for NotApplied {
    fn word(&self) -> Wording {
        let (reason, help) = match self {
            Self::NoBase => (
                "its target is not in the mod",
                Some("Pass `--base` with the GameDataFolder or an index of it."),
            ),
            Self::MissingDependency => {
                ("a package that was not given may hold its target", Some(GIVE_DEPENDENCY))
            }
            Self::UnreadTarget => {
                ("its target could not be read", Some("Mend the file that holds the target."))
            }
            Self::UnknownEffect => ("what it does to the target's sounds cannot be told", None),
            Self::OldIndex => (
                "the index is too old to tell whether its target exists",
                Some("Write the index again with `osbd-lint index GameDataFolder -o FILE`."),
            ),
            Self::CustomCode => ("it has custom code, which is never run", None),
            Self::EarlierPatch => ("the result of an earlier patch to it is not known", None),
        };
        let wording =
            Wording::new("not applied", format!("has a patch that was not checked: {reason}"));
        Wording { help: help.map(String::from), ..wording }
    }
}
