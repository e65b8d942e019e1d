//! Where in a build's chains each finding belongs.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use crate::formats::Name;
use crate::game::{Game, Link, Playing};
use crate::input::{FileId, Place};
use crate::lint::Finding;
use crate::rules::Severity;

/// A field that asks for a name. The places in an index are all alike, so the names count too.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Asking<'a> {
    subject: &'a Name,
    place: Place,
    target: &'a [u8],
}

impl<'a> Asking<'a> {
    fn of_link(link: &Link<'a>) -> Self {
        Self { subject: &link.owner.name, place: link.place(), target: link.key() }
    }

    fn of_finding(finding: &'a Finding) -> Option<Self> {
        Some(Self {
            subject: finding.key.subject.name(),
            place: finding.base_place.unwrap_or(finding.place),
            target: finding.key.target.as_deref()?,
        })
    }
}

/// The findings that hold in one build.
pub struct Anchors<'a> {
    findings: &'a [Finding],
    by_asking: HashMap<Asking<'a>, BTreeSet<usize>>,
    /// All but those about a dangling link, which belong at its far end.
    by_subject: HashMap<&'a Name, BTreeSet<usize>>,
    worst_by_subject: HashMap<&'a Name, Option<Severity>>,
}

impl<'a> Anchors<'a> {
    pub fn new(game: &Game<'a>, findings: &'a [Finding]) -> Self {
        let build = &game.build;
        // Sources and the package that is made of them have the same names, but are two builds.
        let files = build.inventory.own_layers().flat_map(|layer| &layer.files);
        let of_other_builds: HashSet<FileId> =
            files.filter(|&&(_, origin)| !build.holds(origin)).map(|&(file, _)| file).collect();
        let dangling: HashSet<Asking<'_>> =
            game.dangling_links().iter().map(|(link, _)| Asking::of_link(link)).collect();

        let mut anchors = Self {
            findings,
            by_asking: HashMap::default(),
            by_subject: HashMap::default(),
            worst_by_subject: HashMap::default(),
        };
        for (position, finding) in findings.iter().enumerate() {
            let is_for_platform =
                finding.platform.is_none_or(|only| Some(only) == build.recipe.platform);
            if !is_for_platform || of_other_builds.contains(&finding.place.file) {
                continue;
            }
            let subject = finding.key.subject.name();
            let worst = anchors.worst_by_subject.entry(subject).or_default();
            *worst = Some(finding.severity).max(*worst);
            let asking = Asking::of_finding(finding);
            if let Some(asking) = asking {
                anchors.by_asking.entry(asking).or_default().insert(position);
            }
            if !asking.is_some_and(|asking| dangling.contains(&asking)) {
                anchors.by_subject.entry(subject).or_default().insert(position);
            }
        }
        anchors
    }

    pub fn on_resource(&self, name: &Name) -> BTreeSet<usize> {
        self.by_subject.get(name).into_iter().flatten().copied().collect()
    }

    pub fn on_dangling(&self, link: &Link<'a>) -> BTreeSet<usize> {
        self.at(Asking::of_link(link))
    }

    pub fn on_playing(&self, playing: &Playing<'a>) -> BTreeSet<usize> {
        let Playing { player, place, play, .. } = *playing;
        self.at(Asking { subject: player, place, target: &play.name.value })
    }

    fn at(&self, asking: Asking<'a>) -> BTreeSet<usize> {
        self.by_asking.get(&asking).into_iter().flatten().copied().collect()
    }

    /// The worst finding about a resource or its links.
    pub fn worst_of(&self, name: &Name) -> Option<Severity> {
        *self.worst_by_subject.get(name)?
    }

    pub fn worst_of_playing(&self, playing: &Playing<'a>) -> Option<Severity> {
        let positions = self.on_playing(playing).into_iter();
        positions.map(|position| self.findings[position].severity).max()
    }
}
