//! Applies a build's patches in the installer's order.
//!
//! All of them go to XmlTools as one list, and its first error ends the run. We go on, so that each
//! patch's own faults are found at once, but install only what was applied before the error.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use super::members::Members;
use super::patch_targets::{NoTarget, NotApplied, Search, Targets};
use super::patched::{Imported, Patched, PatchedDocument, PatchedReferrer};
use crate::formats::patch::{self, IdleDirective, Outline, StopReason, SuspectDirective};
use crate::formats::referrers::ReferrerKind;
use crate::formats::referrers::templates::GAME_SETTINGS;
use crate::formats::{Fault, Name, Span, xml};
use crate::input::{
    FileId, Hides, LayerKind, Noted, Origin, Patch, Place, Reach, Reason, ResourceId, Unchecked,
};

/// Holds what the patches of one build come to.
#[derive(Debug, Default)]
pub struct Patching {
    pub results: Vec<Patched>,
    pub referrers: Vec<PatchedReferrer>,
    pub notes: Vec<PatchNote>,
    /// Holds the patches whose whole result is not among `results`.
    pub unchecked: Vec<Unchecked>,
}

/// Represents something that is to be said about a patch.
#[derive(Debug)]
pub struct PatchNote {
    /// Holds the resource that is patched.
    pub resource: Name,
    pub place: Place,
    pub origin: Origin,
    pub kind: PatchNoteKind,
}

#[derive(Debug)]
pub enum PatchNoteKind {
    /// XmlTools stops, and so loses these later patches that bear on sound.
    Error {
        fault: Fault,
        lost: Vec<FileId>,
    },
    NoTarget(NoTarget),
    /// Holds what OniSplit makes of the result.
    Import(xml::SourceFault),
    /// A directive does nothing. The setter is known if that is for the values that it met.
    Idle(Fault, Option<Setter>),
    Suspect(SuspectDirective),
    Unchecked(NotApplied),
    OverLimit(Fault),
}

/// Says who set the values that a directive met.
#[derive(Clone, Copy, Debug)]
pub enum Setter {
    SamePatch,
    OtherPatch(Origin),
    Resource(Origin),
}

type Documents<'a> = BTreeMap<ResourceId, PatchedDocument<'a>>;

impl Patching {
    pub(super) fn of(members: &Members<'_>) -> Self {
        let list = in_order(members);
        let mut patching = Self::default();
        if list.is_empty() {
            return patching;
        }
        let osbds = LazyCell::new(|| Targets::of_osbds(members));
        let referrers = LazyCell::new(|| Targets::of_referrers(members));
        let search = |patch: &Patch| match ReferrerKind::of_name(&patch.target) {
            _ if patch.target.starts_with(b"SNDD") => Search::None(NoTarget::IsSound),
            _ if patch.hides == Hides::Links => osbds.search(patch),
            Some(kind) if kind.has_fixed_sounds() => referrers.search(patch),
            _ => Search::Unknown(NotApplied::UnknownEffect),
        };
        let mut documents = Documents::new();
        let mut at_first_error = None;
        for (number, &patch) in list.iter().enumerate() {
            let error = match patch.hides {
                Hides::Nothing => {
                    patch.content.as_ref().and_then(|content| content.refusal.clone())
                }
                _ if leaves_sounds_alone(patch) => patching.read_through(patch),
                _ => patching.apply(patch, number, search(patch), &mut documents),
            };
            if error.is_some() || at_first_error.is_some() {
                patching.leave_unchecked(patch);
            }
            let Some(fault) = error else { continue };
            // Nothing says that loose patches will be installed together.
            let mut lost = Vec::new();
            if at_first_error.is_none() && patch.origin.kind == LayerKind::Package {
                at_first_error = Some(documents.clone());
                let later = list[number + 1..].iter().filter(|later| bears_on_sound(later));
                lost.extend(later.map(|later| later.file));
            }
            if patch.hides != Hides::Nothing || !lost.is_empty() {
                patching.note(patch, fault.span, PatchNoteKind::Error { fault, lost });
            }
        }
        for target in documents.values().filter(|target| !target.is_unknown) {
            patching.note_import_faults(target);
        }
        let installed = at_first_error.unwrap_or(documents).into_values();
        for result in (0..).zip(installed).filter_map(|(number, target)| target.import(number)) {
            match result {
                Imported::Osbd(patched) => patching.results.push(*patched),
                Imported::Referrer(patched) => patching.referrers.push(patched),
            }
        }
        patching
    }

    /// Returns the error at which XmlTools stops, if it does.
    fn apply<'a>(
        &mut self,
        patch: &'a Patch,
        number: usize,
        search: Search<'a>,
        documents: &mut Documents<'a>,
    ) -> Option<Fault> {
        let targets = match search {
            Search::Found(targets) => targets,
            // The installer may well leave such a patch off its list.
            Search::None(why) => {
                self.note(patch, Span::NONE, PatchNoteKind::NoTarget(why));
                self.leave_unchecked(patch);
                return None;
            }
            Search::Unknown(why_not) => {
                self.decline(patch, why_not);
                return self.read_through(patch);
            }
        };
        let taken = targets.into_iter().filter_map(|target| {
            documents.remove(&target.id).or_else(|| PatchedDocument::new(target))
        });
        let mut own: Vec<PatchedDocument<'a>> = taken.collect();
        let runnable =
            patch.content.as_ref().filter(|_| own.iter().all(|target| !target.is_unknown));
        if runnable.is_none() {
            self.decline(patch, NotApplied::EarlierPatch);
        }
        let stop = runnable.and_then(|content| self.run(patch, content, number, &mut own));
        let refusal = self.read_through(patch);
        let is_unknown = runnable.is_none() || !matches!(stop, None | Some(StopReason::Error(_)));
        let error = if let Some(StopReason::Error(fault)) = stop { Some(fault) } else { refusal };
        for mut target in own {
            if is_unknown || target.document.last_edit().is_some_and(|edit| edit.patch == number) {
                target.patches.insert(number, patch);
                target.is_unknown |= is_unknown;
                target.is_cut_short |= error.is_some();
            }
            documents.insert(target.original.id, target);
        }
        error
    }

    fn run(
        &mut self,
        patch: &Patch,
        content: &patch::Patch,
        number: usize,
        targets: &mut [PatchedDocument<'_>],
    ) -> Option<StopReason> {
        let mut documents: Vec<_> = targets.iter_mut().map(|target| &mut target.document).collect();
        let outcome = patch::apply(content, number, &mut documents);
        for IdleDirective { reason, met } in outcome.idle {
            let setter = met.zip(targets.first()).map(|(met, target)| match met.edit() {
                Some(edit) if edit.patch == number => Setter::SamePatch,
                Some(edit) => Setter::OtherPatch(target.patches[&edit.patch].origin),
                None => Setter::Resource(target.original.origin),
            });
            self.note(patch, reason.span, PatchNoteKind::Idle(reason, setter));
        }
        for suspect in outcome.suspects {
            self.note(patch, suspect.mistake.span, PatchNoteKind::Suspect(suspect));
        }
        match outcome.stop_reason.as_ref()? {
            StopReason::Error(_) => {}
            StopReason::CustomCode(span) => {
                self.note(patch, *span, PatchNoteKind::Unchecked(NotApplied::CustomCode))
            }
            StopReason::UnknownEffect(span) => {
                self.note(patch, *span, PatchNoteKind::Unchecked(NotApplied::UnknownEffect))
            }
            StopReason::OverLimit(fault) => {
                self.note(patch, fault.span, PatchNoteKind::OverLimit(fault.clone()))
            }
        }
        self.leave_unchecked(patch);
        outcome.stop_reason
    }

    /// Notes the lines that are skipped. Returns the error that holds whatever the target is.
    fn read_through(&mut self, patch: &Patch) -> Option<Fault> {
        let content = patch.content.as_ref()?;
        for fault in &content.skipped {
            self.note(patch, fault.span, PatchNoteKind::Idle(fault.clone(), None));
        }
        content.refusal.clone()
    }

    /// Notes that a patch was not applied, unless it could not be read or has no directive. The
    /// first has a finding already, and the second changes nothing.
    fn decline(&mut self, patch: &Patch, why_not: NotApplied) {
        if patch.content.as_ref().is_some_and(|content| !content.directives.is_empty()) {
            self.note(patch, Span::NONE, PatchNoteKind::Unchecked(why_not));
            self.leave_unchecked(patch);
            self.unchecked.extend((why_not == NotApplied::OldIndex).then_some(Unchecked {
                place: patch.file.whole(),
                origin: patch.origin,
                reason: Reason::Noted(Noted::OldIndex),
                hides: Hides::Nothing,
            }));
        }
    }

    fn note_import_faults(&mut self, target: &PatchedDocument<'_>) {
        if target.patches.is_empty() || target.is_cut_short {
            return;
        }
        for fault in target.document.import().into_iter().flat_map(|source| source.faults) {
            let Some(edit) = target.document.blame(fault.span()) else { continue };
            let patch = target.patches[&edit.patch];
            self.leave_unchecked(patch);
            self.notes.push(PatchNote {
                resource: target.original.name.clone(),
                place: patch.file.at(edit.span),
                origin: patch.origin,
                kind: PatchNoteKind::Import(fault),
            });
        }
    }

    fn note(&mut self, patch: &Patch, span: Span, kind: PatchNoteKind) {
        let resource = patch.target.clone();
        self.notes.push(PatchNote {
            resource,
            place: patch.file.at(span),
            origin: patch.origin,
            kind,
        });
    }

    fn leave_unchecked(&mut self, patch: &Patch) {
        let Patch { file, origin, hides, .. } = *patch;
        if bears_on_sound(patch) {
            self.unchecked.push(Unchecked {
                place: file.whole(),
                origin,
                reason: Reason::Patch,
                hides,
            });
        }
    }
}

fn bears_on_sound(patch: &Patch) -> bool {
    patch.hides != Hides::Nothing && !leaves_sounds_alone(patch)
}

/// Returns whether a patch to a referrer plainly changes none of its sounds, whatever it holds.
fn leaves_sounds_alone(patch: &Patch) -> bool {
    match (ReferrerKind::of_name(&patch.target), &patch.content) {
        _ if patch.hides != Hides::Plays => false,
        // The game reads only one file of settings.
        (Some(ReferrerKind::Settings), _)
            if !patch.target.eq_ignore_ascii_case(GAME_SETTINGS)
                && !patch.target.contains(&b'-') =>
        {
            true
        }
        (Some(kind), Some(content)) => {
            content.refusal.is_none() && Outline::of(kind).is_left_alone_by(content)
        }
        _ => false,
    }
}

/// Returns the patches in the installer's order: by package, `common` before the platform's own,
/// and then by file name.
fn in_order<'a>(members: &Members<'a>) -> Vec<&'a Patch> {
    let all = members.layers().flat_map(|layer| &layer.patches);
    let mut list: Vec<_> = all
        .filter(|patch| patch.origin.reach == Reach::Installed && members.holds(patch.origin))
        .collect();
    list.sort_by_key(|&patch| (members.rank(patch.origin), &patch.target, patch.file));
    list
}
