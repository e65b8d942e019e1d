//! Applies a build's patches in the installer's order.
//!
//! All of them go to XmlTools as one list, and its first error ends the run. We go on, so that each
//! patch's own faults are found at once, but install only what was applied before the error.

use std::collections::BTreeMap;

use super::members::Members;
use super::patch_targets::{NoTarget, Obstacle, Search, Targets};
use super::patched::{Patched, Work};
use crate::formats::patch::{self, Halt, Oddity};
use crate::formats::{Fault, Name, Span, xml};
use crate::input::{
    FileId, Hides, LayerKind, Origin, Patch, Place, Reach, Reason, ResourceId, Unchecked,
};

/// What the patches of one build come to.
#[derive(Debug, Default)]
pub struct Patching {
    pub results: Vec<Patched>,
    pub remarks: Vec<Remark>,
    /// The patches whose whole result is not among `results`.
    pub unchecked: Vec<Unchecked>,
}

/// Something that is to be said about a patch.
#[derive(Debug)]
pub struct Remark {
    /// The resource that is patched.
    pub resource: Name,
    pub place: Place,
    pub origin: Origin,
    pub kind: RemarkKind,
}

#[derive(Debug)]
pub enum RemarkKind {
    /// XmlTools stops, and so loses these later patches that bear on sound.
    Error {
        fault: Fault,
        lost: Vec<FileId>,
    },
    NoTarget(NoTarget),
    /// What OniSplit makes of the result.
    Import(xml::SourceFault),
    Idle(Fault),
    Oddity(Oddity),
    Unchecked(Obstacle),
    OverLimit(Fault),
}

type Works<'a> = BTreeMap<ResourceId, Work<'a>>;

impl Patching {
    pub(super) fn of(members: &Members<'_>) -> Self {
        let list = in_order(members);
        let mut patching = Self::default();
        if list.is_empty() {
            return patching;
        }
        let targets = Targets::new(members);
        let mut works = Works::new();
        let mut at_first_error = None;
        for (number, &patch) in list.iter().enumerate() {
            let error = match patch.hides {
                Hides::Nothing => {
                    patch.content.as_ref().and_then(|content| content.refusal.clone())
                }
                _ => patching.apply(patch, number, targets.search(patch), &mut works),
            };
            if error.is_some() || at_first_error.is_some() {
                patching.leave_unchecked(patch);
            }
            let Some(fault) = error else { continue };
            // Nothing says that loose patches will be installed together.
            let mut lost = Vec::new();
            if at_first_error.is_none() && patch.origin.kind == LayerKind::Package {
                at_first_error = Some(works.clone());
                let later = list[number + 1..].iter().filter(|later| later.hides != Hides::Nothing);
                lost.extend(later.map(|later| later.file));
            }
            if patch.hides != Hides::Nothing || !lost.is_empty() {
                patching.remark(patch, fault.span, RemarkKind::Error { fault, lost });
            }
        }
        for work in works.values().filter(|work| !work.is_unknown) {
            patching.remark_on_import(work);
        }
        let installed = at_first_error.unwrap_or(works).into_values();
        patching.results =
            (0..).zip(installed).filter_map(|(number, work)| work.import(number)).collect();
        patching
    }

    /// Returns the error at which XmlTools stops, if it does.
    fn apply<'a>(
        &mut self,
        patch: &'a Patch,
        number: usize,
        search: Search<'a>,
        works: &mut Works<'a>,
    ) -> Option<Fault> {
        let targets = match search {
            Search::Found(targets) => targets,
            // The installer may well leave such a patch off its list.
            Search::None(why) => {
                self.remark(patch, Span::NONE, RemarkKind::NoTarget(why));
                self.leave_unchecked(patch);
                return None;
            }
            Search::Unknown(obstacle) => {
                self.decline(patch, obstacle);
                return self.read_through(patch);
            }
        };
        let taken = targets
            .into_iter()
            .filter_map(|osbd| works.remove(&osbd.id).or_else(|| Work::new(osbd)));
        let mut own: Vec<Work<'a>> = taken.collect();
        let runnable = patch.content.as_ref().filter(|_| own.iter().all(|work| !work.is_unknown));
        if runnable.is_none() {
            self.decline(patch, Obstacle::EarlierPatch);
        }
        let halt = runnable.and_then(|content| self.run(patch, content, number, &mut own));
        let refusal = self.read_through(patch);
        let is_unknown =
            runnable.is_none() || matches!(halt, Some(Halt::CustomCode(_) | Halt::OverLimit(_)));
        let error = if let Some(Halt::Error(fault)) = halt { Some(fault) } else { refusal };
        for mut work in own {
            if is_unknown || work.document.last_edit().is_some_and(|edit| edit.patch == number) {
                work.patches.insert(number, patch);
                work.is_unknown |= is_unknown;
                work.is_cut_short |= error.is_some();
            }
            works.insert(work.original.id, work);
        }
        error
    }

    fn run(
        &mut self,
        patch: &Patch,
        content: &patch::Patch,
        number: usize,
        works: &mut [Work<'_>],
    ) -> Option<Halt> {
        let mut documents: Vec<_> = works.iter_mut().map(|work| &mut work.document).collect();
        let outcome = patch::apply(content, number, &mut documents);
        for fault in outcome.idle {
            self.remark(patch, fault.span, RemarkKind::Idle(fault));
        }
        for oddity in outcome.oddities {
            self.remark(patch, oddity.slip.span, RemarkKind::Oddity(oddity));
        }
        match outcome.halt.as_ref()? {
            Halt::Error(_) => {}
            Halt::CustomCode(span) => {
                self.remark(patch, *span, RemarkKind::Unchecked(Obstacle::CustomCode))
            }
            Halt::OverLimit(fault) => {
                self.remark(patch, fault.span, RemarkKind::OverLimit(fault.clone()))
            }
        }
        self.leave_unchecked(patch);
        outcome.halt
    }

    /// Remarks on the lines that are skipped. Returns the error that holds whatever the target is.
    fn read_through(&mut self, patch: &Patch) -> Option<Fault> {
        let content = patch.content.as_ref()?;
        for fault in &content.skipped {
            self.remark(patch, fault.span, RemarkKind::Idle(fault.clone()));
        }
        content.refusal.clone()
    }

    /// Notes that a patch was not applied, unless it could not be read or has no directive. The
    /// first has a finding already, and the second changes nothing.
    fn decline(&mut self, patch: &Patch, obstacle: Obstacle) {
        if patch.content.as_ref().is_some_and(|content| !content.directives.is_empty()) {
            self.remark(patch, Span::NONE, RemarkKind::Unchecked(obstacle));
            self.leave_unchecked(patch);
        }
    }

    fn remark_on_import(&mut self, work: &Work<'_>) {
        if work.patches.is_empty() || work.is_cut_short {
            return;
        }
        for fault in work.document.import().into_iter().flat_map(|source| source.faults) {
            let span = match &fault {
                xml::SourceFault::Rejected(fault) => fault.span,
                xml::SourceFault::Misplaced(misplaced) => misplaced.span,
                xml::SourceFault::Referrer(fault) => fault.span(),
            };
            let Some(edit) = work.document.blame(span) else { continue };
            let patch = work.patches[&edit.patch];
            self.leave_unchecked(patch);
            self.remarks.push(Remark {
                resource: work.original.name.clone(),
                place: patch.file.at(edit.span),
                origin: patch.origin,
                kind: RemarkKind::Import(fault),
            });
        }
    }

    fn remark(&mut self, patch: &Patch, span: Span, kind: RemarkKind) {
        let resource = patch.target.clone();
        self.remarks.push(Remark {
            resource,
            place: patch.file.at(span),
            origin: patch.origin,
            kind,
        });
    }

    fn leave_unchecked(&mut self, patch: &Patch) {
        let Patch { file, origin, hides, .. } = *patch;
        if hides != Hides::Nothing {
            self.unchecked.push(Unchecked {
                place: file.whole(),
                origin,
                reason: Reason::Patch,
                hides,
            });
        }
    }
}

/// The patches in the installer's order: by package, `common` before the platform's own, and then
/// by file name.
fn in_order<'a>(members: &Members<'a>) -> Vec<&'a Patch> {
    let all = members.layers().flat_map(|layer| &layer.patches);
    let mut list: Vec<_> = all
        .filter(|patch| patch.origin.reach == Reach::Installed && members.holds(patch.origin))
        .collect();
    list.sort_by_key(|&patch| (members.rank(patch.origin), &patch.target, patch.file));
    list
}
