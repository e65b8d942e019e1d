//! Turns the edits that rules offer into fixes: those that are possible, and do no harm.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::elsewhere::Elsewhere;
use super::renames::{self, Renaming};
use super::syntax::{Syntax, Wanted};
use super::text::{Source, Splice};
use super::trial::{self, FixOnTrial};
use super::{Move, channels, harm};
use crate::formats::Name;
use crate::game::{Game, Link, Space};
use crate::input::{FileId, Files, Place, Role, SourceFile, Surroundings, location_of};
use crate::lint::{Finding, Session};
use crate::rules::{Edit, Safety};

/// Says what `--fix` would do about one finding.
#[derive(Clone, Debug)]
pub struct Fix {
    pub safety: Safety,
    pub title: String,
    pub change: Change,
}

#[derive(Clone, Debug)]
pub enum Change {
    Splice(Splice),
    /// A SNDD may have a source for each platform and level.
    Moves(Vec<Move>),
}

/// Holds the fixes of a list of findings, by position in that list.
#[derive(Debug, Default)]
pub struct Fixes {
    by_position: BTreeMap<usize, Fix>,
}

struct Offer {
    position: usize,
    place: Place,
    edit: Edit,
}

/// Represents a change of text that does no harm, before it is known whether its file can take it.
struct Request {
    position: usize,
    safety: Safety,
    place: Place,
    wanted: Wanted,
}

/// Knows which files may be changed: not the base, nor a zip, nor what was not asked about.
pub(super) struct Editable<'a> {
    pub files: &'a Files,
    real_bases: Vec<PathBuf>,
    /// These are the locations of the paths that were given.
    given: HashSet<PathBuf>,
}

impl<'a> Editable<'a> {
    fn new(Session { options, storage, inventory, .. }: &'a Session) -> Self {
        Self {
            files: &inventory.files,
            real_bases: options
                .bases
                .iter()
                .filter_map(|base| storage.real_path(base).ok())
                .collect(),
            given: options.paths.iter().filter_map(|path| location_of(&**storage, path)).collect(),
        }
    }

    /// Returns the real path of a file whose content may be changed.
    pub fn real_path(&self, id: FileId) -> Option<PathBuf> {
        let file = &self.files[id];
        file.real_path().ok().filter(|real_path| self.may_change(file, real_path))
    }

    /// A symbolic link may have led to a `location` in the base, or outside the given paths.
    pub fn may_change(&self, file: &SourceFile, location: &Path) -> bool {
        file.role == Role::Linted
            && file.archive().is_none()
            && location.ancestors().any(|above| self.given.contains(above))
            && !self.real_bases.iter().any(|base| location.starts_with(base))
    }
}

impl Fixes {
    pub fn of(session: &Session, findings: &[Finding]) -> Self {
        let offers = findings.iter().enumerate().filter_map(|(position, finding)| {
            let place = finding.base_place.unwrap_or(finding.place);
            Some(Offer { position, place, edit: finding.facts.edit()? })
        });
        let offers: Vec<Offer> =
            offers.filter(|offer| offer.may_apply(&session.inventory.files)).collect();
        if offers.is_empty() {
            return Self::default();
        }
        let editable = Editable::new(session);
        let games: Vec<Game<'_>> = session.games_of_every_platform().collect();
        let surroundings = session.surroundings();
        let elsewhere = Elsewhere::of(&surroundings, &session.inventory);
        let requests = harmless(&offers, &games, &editable, &elsewhere);
        // Making a refused file readable is safe, whatever it then replaces, and so needs no trial.
        let links: HashSet<Place> = games.iter().flat_map(Game::links).map(Link::place).collect();
        let relinking = requests.iter().filter(|request| {
            links.contains(&request.place) || matches!(request.wanted, Wanted::ChannelCount(_))
        });
        let fields: HashMap<usize, Place> =
            relinking.map(|request| (request.position, request.place)).collect();
        let mut by_position = splices(requests, session, &editable);
        by_position.extend(moves(&offers, &games, session, &editable, (surroundings, &elsewhere)));
        let candidates = by_position.iter().filter_map(|(&position, fix)| {
            let field = fields.get(&position).copied();
            let needs_trial = field.is_some() || matches!(fix.change, Change::Moves(_));
            (fix.safety == Safety::Safe && needs_trial)
                .then_some((position, FixOnTrial { fix, field }))
        });
        for position in trial::harmful(session, &games, candidates.collect()) {
            // A name that is wrong still needs mending, but a count that sounds right does not.
            if matches!(findings[position].facts.edit(), Some(Edit::ChannelCount(_))) {
                by_position.remove(&position);
            } else if let Some(fix) = by_position.get_mut(&position) {
                fix.safety = Safety::Unsafe;
            }
        }
        Self { by_position }
    }

    pub fn get(&self, position: usize) -> Option<&Fix> {
        self.by_position.get(&position)
    }

    pub fn of_safety(&self, safety: Safety) -> impl Iterator<Item = &Fix> {
        self.by_position.values().filter(move |fix| fix.safety == safety)
    }

    pub fn count(&self, safety: Safety) -> usize {
        self.of_safety(safety).count()
    }
}

impl Offer {
    /// Takes a quick look, which spares a run on packed files all further work.
    fn may_apply(&self, files: &Files) -> bool {
        let is_text = |place: &Place| Syntax::of(&files[place.file].path).is_some();
        match &self.edit {
            Edit::RenameSound { .. } => true,
            Edit::ChannelCount(places) => places.iter().any(is_text),
            _ => is_text(&self.place),
        }
    }
}

/// Returns the offers to change text, less those that would break a link or an ambient's channel.
fn harmless(
    offers: &[Offer],
    games: &[Game<'_>],
    editable: &Editable<'_>,
    elsewhere: &Elsewhere,
) -> Vec<Request> {
    let new_names = offers.iter().filter_map(|offer| match &offer.edit {
        Edit::Name { right, .. } => Some((offer.place, right)),
        _ => None,
    });
    let harmful = harm::of_new_names(games, new_names);
    let may_work = elsewhere.askers(games);
    let counts = channels::corrections(games, editable);
    let requests = offers.iter().filter_map(|&Offer { position, mut place, ref edit }| {
        let wanted = match edit {
            Edit::Value(value) => Wanted::Value(value.clone()),
            Edit::DropByteOrderMark => Wanted::NoByteOrderMark,
            Edit::Name { wrong, right, .. } if !harmful.contains(&place) => {
                Wanted::Name { wrong: wrong.clone(), right: right.clone() }
            }
            Edit::ChannelCount(places) => {
                place = *places.iter().find(|place| counts.contains_key(place))?;
                Wanted::ChannelCount(counts[&place])
            }
            Edit::Name { .. } | Edit::RenameSound { .. } => return None,
        };
        let is_guess = matches!(wanted, Wanted::Name { .. }) && may_work.contains(&place);
        let safety = if is_guess { Safety::Unsafe } else { edit.safety() };
        Some(Request { position, safety, place, wanted })
    });
    requests.collect()
}

/// Reads each file once. One that can no longer be read keeps its findings, and gets no fix.
fn splices(
    requests: Vec<Request>,
    session: &Session,
    editable: &Editable<'_>,
) -> BTreeMap<usize, Fix> {
    let mut by_file: HashMap<FileId, Vec<Request>> = HashMap::default();
    for request in requests {
        by_file.entry(request.place.file).or_default().push(request);
    }
    let scripts = session.inventory.layers.iter().flat_map(|layer| &layer.scripts);
    let declared: HashSet<&Name> = scripts
        .flat_map(|script| script.content.globals.union(&script.content.functions))
        .collect();
    let in_file = |(id, requests): (FileId, Vec<Request>)| {
        let file = &editable.files[id];
        let source = Source::read(file, editable.real_path(id)?).ok()?;
        let writer = Syntax::of(&file.path)?.writer(&source, &declared);
        let fixes = requests.into_iter().filter_map(|request| {
            let change = Change::Splice(writer.splice(request.place, &request.wanted)?);
            let fix = Fix { safety: request.safety, title: request.wanted.to_string(), change };
            Some((request.position, fix))
        });
        Some(fixes.collect::<Vec<_>>())
    };
    Vec::from_iter(by_file).into_par_iter().filter_map(in_file).flatten_iter().collect()
}

fn moves(
    offers: &[Offer],
    games: &[Game<'_>],
    session: &Session,
    editable: &Editable<'_>,
    (surroundings, elsewhere): (Surroundings, &Elsewhere),
) -> Vec<(usize, Fix)> {
    let asked: Vec<(usize, Renaming<'_>)> = (offers.iter())
        .filter_map(|offer| match &offer.edit {
            Edit::RenameSound { old, new } => Some((offer.position, Renaming { old, new })),
            _ => None,
        })
        .collect();
    let renamings = asked.iter().map(|&(_, renaming)| renaming).collect();
    let possible = renames::possible(renamings, games, session, editable, surroundings);
    let fixes = asked.into_iter().filter_map(|(position, renaming)| {
        let change = Change::Moves(possible.get(&renaming)?.clone());
        let title =
            format!("Rename the source of `SNDD{}`, to give `SNDD{}`.", renaming.old, renaming.new);
        let may_replace = games.iter().any(|game| {
            game.sound(renaming.old).is_some_and(|own| {
                game.sound(renaming.new).is_some()
                    || elsewhere.may_have(game, Space::Sound, renaming.new, own.first().origin)
            })
        });
        let safety = if may_replace { Safety::Unsafe } else { Safety::Safe };
        Some((position, Fix { safety, title, change }))
    });
    fixes.collect()
}
