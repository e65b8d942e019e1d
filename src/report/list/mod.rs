//! Lists the names of the resources that end up in the game, one to a line.

mod pattern;
mod sheet;
mod table;

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use foldhash::HashSet;
use glob::Pattern;
use serde::Serialize;
use textwrap::core::display_width;

use super::text::{DIM, paragraph, printable, printable_first};
use super::{Format, JSON_VERSION, figures, wrap};
use crate::formats::Name;
use crate::formats::osbd;
use crate::formats::sndd::channel_word;
use crate::game::Game;
use crate::input::{FileId, Origin};
use crate::prose::{count, first_few};

pub use sheet::Sheet;

/// A longer name does not widen the column for the others.
const WIDEST_NAME: usize = 40;
/// This many of the names that a resource plays are printed.
const PLAYS_LISTED: usize = 3;
/// No real group has this many permutations.
const LARGE_GROUP: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Ambient,
    Group,
    Impulse,
    /// A SNDD
    Sound,
    /// A door, weapon, character or other resource that plays sounds
    Referrer,
    /// A script that plays sounds
    Script,
    /// A line that a script or a neutral character speaks, with its lengths: the sheet for a dub
    Dialogue,
}

impl Kind {
    fn noun(self) -> &'static str {
        match self {
            Self::Ambient => "ambient",
            Self::Group => "group",
            Self::Impulse => "impulse",
            Self::Sound => "sound",
            Self::Referrer => "referrer",
            Self::Script => "script",
            Self::Dialogue => "dialogue",
        }
    }
}

impl From<osbd::Kind> for Kind {
    fn from(kind: osbd::Kind) -> Self {
        match kind {
            osbd::Kind::Ambient => Self::Ambient,
            osbd::Kind::Group => Self::Group,
            osbd::Kind::Impulse => Self::Impulse,
        }
    }
}

#[derive(Debug, Default)]
pub struct Filter {
    pub name: Option<Pattern>,
    /// If it is empty, the OSBDs and SNDDs are listed.
    pub kinds: Vec<Kind>,
    pub level: Option<u8>,
}

impl Filter {
    /// Tells whether it asks for the sheet, whose rows are lines and not resources.
    pub fn is_for_dialogue(&self) -> bool {
        self.kinds.contains(&Kind::Dialogue)
    }

    fn wants_one_of<'a>(&self, levels: impl IntoIterator<Item = &'a u8>) -> bool {
        self.level.is_none_or(|wanted| levels.into_iter().any(|&level| level == wanted))
    }

    fn wants(&self, kind: Option<Kind>) -> bool {
        match self.kinds.as_slice() {
            [] => !matches!(kind, Some(Kind::Referrer | Kind::Script)),
            kinds => kind.is_some_and(|kind| kinds.contains(&kind)),
        }
    }
}

// The field names below are the keys of `list --format json`.

#[derive(Serialize)]
pub struct Listing {
    version: u32,
    resources: Vec<Row>,
    /// Says how many there are of the kinds that were asked for.
    #[serde(skip)]
    total: usize,
    /// Holds a looser pattern, where the one that was given matches nothing and this does.
    #[serde(skip)]
    looser: Option<Pattern>,
}

/// Holds all the resources of one name and kind, in every level and build.
#[derive(Serialize)]
struct Row {
    /// The name has its tag.
    name: Name,
    /// It is `None` for an OSBD that does not say.
    kind: Option<Kind>,
    levels: BTreeSet<u8>,
    files: BTreeSet<String>,
    /// Tells whether only the base has it.
    in_base: bool,
    /// Holds the names that it asks for.
    plays: BTreeSet<Name>,
    seconds: Option<f64>,
    channels: Option<u8>,
}

impl Row {
    fn matches(&self, pattern: &Pattern) -> bool {
        pattern::matches(pattern, &self.name)
    }

    fn cells(&self) -> [String; 6] {
        [
            self.name.to_string(),
            self.kind.map_or("OSBD", Kind::noun).into(),
            table::levels(&self.levels),
            self.seconds.map_or(String::new(), |seconds| format!("{seconds:.2}")),
            self.channels.map_or(String::new(), |channels| channels.to_string()),
            Vec::from_iter(self.plays.iter().map(Name::to_string)).join(" "),
        ]
    }

    fn description(&self, marks_base: bool) -> String {
        let mut parts = Vec::new();
        parts.extend(self.seconds.map(|seconds| format!("{seconds:.2} s")));
        parts.extend(self.channels.map(|channels| channel_word(channels.into()).to_owned()));
        if !self.plays.is_empty() {
            let names = first_few(PLAYS_LISTED, self.plays.iter().map(Name::to_string));
            parts.push(format!("plays {names}"));
        }
        if self.levels.iter().any(|&level| level != 0) {
            parts.push(figures::levels(&self.levels));
        }
        if marks_base && self.in_base {
            parts.push("from the base".into());
        }
        printable(&parts.join("; "))
    }
}

#[derive(Default)]
struct Rows(BTreeMap<(Name, Option<Kind>), Row>);

/// Represents one resource or script of one build.
struct Item<'a> {
    name: &'a Name,
    kind: Option<Kind>,
    origin: Origin,
    file: FileId,
}

impl Rows {
    fn add(&mut self, game: &Game<'_>, Item { name, kind, origin, file }: Item<'_>) -> &mut Row {
        let Self(rows) = self;
        let row = rows.entry((name.clone(), kind)).or_insert_with(|| Row {
            name: name.clone(),
            kind,
            levels: BTreeSet::new(),
            files: BTreeSet::new(),
            in_base: true,
            plays: BTreeSet::new(),
            seconds: None,
            channels: None,
        });
        row.files.insert(game.build.inventory.files[file].shown_path());
        row.in_base &= origin.is_base;
        row
    }

    fn add_game(&mut self, game: &Game<'_>) {
        let mut large_groups = HashSet::default();
        for osbd in game.osbds() {
            let kind = osbd.kind().map(Kind::from);
            let item = Item { name: &osbd.name, kind, origin: osbd.origin, file: osbd.place.file };
            let row = self.add(game, item);
            row.levels.insert(osbd.origin.level);
            // OSBDs may share one huge record, whose names are then gathered once.
            let links = game.below(osbd);
            let is_listed = links.len() <= LARGE_GROUP || large_groups.insert(osbd.record_id);
            let links = if is_listed { links } else { &[] };
            row.plays.extend(links.iter().map(|link| Name::from(link.key())));
        }
        for placed in game.build.sounds.iter().flat_map(|copies| copies.audible()) {
            let sound = placed.item;
            let kind = Some(Kind::Sound);
            let item =
                Item { name: &sound.name, kind, origin: sound.origin, file: sound.place.file };
            let row = self.add(game, item);
            row.levels.insert(placed.level);
            row.seconds = row.seconds.or(sound.audio.map(|audio| audio.seconds()));
            row.channels = row.channels.or(sound.audio.and_then(|audio| audio.channels));
        }
        for site in game.plays.iter().filter(|site| !site.is_placeholder()) {
            let kind = Some(if site.is_script { Kind::Script } else { Kind::Referrer });
            let file = site.place.file;
            let row = self.add(game, Item { name: site.player, kind, origin: site.origin, file });
            row.levels.extend(site.levels.iter());
            row.plays.insert(site.play.name.value.clone());
        }
    }
}

impl Listing {
    pub fn new<'a>(games: impl Iterator<Item = Game<'a>>, filter: &Filter) -> Self {
        let mut all = Rows::default();
        games.for_each(|game| all.add_game(&game));
        let Rows(rows) = all;
        let mut rows: Vec<Row> = rows
            .into_values()
            .filter(|row| filter.wants(row.kind) && filter.wants_one_of(&row.levels))
            .collect();
        rows.sort_by_cached_key(|row| (row.kind, row.name.to_ascii_lowercase()));
        let total = rows.len();
        let mut looser = None;
        if let Some(pattern) = &filter.name {
            if !rows.iter().any(|row| row.matches(pattern)) {
                let anywhere = Pattern::new(&format!("*{}*", pattern.as_str().trim_matches('*')));
                looser = anywhere.ok().filter(|looser| rows.iter().any(|row| row.matches(looser)));
            }
            rows.retain(|row| row.matches(pattern));
        }
        Self { version: JSON_VERSION, resources: rows, total, looser }
    }

    /// Returns the name of each OSBD and SNDD in the list, with its tag.
    pub fn sounds(&self) -> impl Iterator<Item = &Name> {
        let sounds = self
            .resources
            .iter()
            .filter(|row| !matches!(row.kind, Some(Kind::Referrer | Kind::Script)));
        sounds.map(|row| &row.name)
    }

    pub fn write(
        &self,
        format: Format,
        width: Option<usize>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        if format == Format::Json {
            return super::write_json(out, self);
        }
        if format == Format::Csv {
            let columns = ["Name", "Kind", "Levels", "Seconds", "Channels", "Plays"];
            return table::write_csv(columns, self.resources.iter().map(Row::cells), out);
        }
        let name_of = |row: &Row| printable_first(&row.name.to_string());
        let widths = self.resources.iter().map(|row| display_width(&name_of(row)));
        let column = widths.filter(|&own| own <= WIDEST_NAME).max().unwrap_or(0);
        let marks_base = self.resources.iter().any(|row| !row.in_base);
        for row in &self.resources {
            let name = name_of(row);
            let padding = " ".repeat(column.saturating_sub(display_width(&name)));
            let kind = row.kind.map_or("OSBD", Kind::noun);
            let gap = " ".repeat("referrer  ".len() - kind.len());
            let text = format!("{DIM}{kind}{DIM:#}{gap}{}", row.description(marks_base));
            let lead = format!("{name}{padding}  ");
            wrap::hanging(out, anstyle::Style::new(), &lead, text.trim_end(), width)?;
        }
        paragraph(out, DIM, "", &self.summary(), width)
    }

    fn summary(&self) -> String {
        let total = count(self.total, "name");
        match (self.resources.len(), &self.looser) {
            (0, Some(looser)) => format!("None of {total} matches. Try `--name \"{looser}\"`."),
            (0, None) if self.total == 0 => "There is nothing of that kind.".into(),
            (0, None) => format!("None of {total} matches."),
            (listed, _) if listed == self.total => format!("{total}."),
            (listed, _) => format!("{listed} of {total}."),
        }
    }
}
