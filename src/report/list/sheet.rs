//! Makes the sheet for a dub: each line that a script or a neutral character speaks, with its
//! lengths.

use std::collections::BTreeMap;
use std::io::{self, Write};

use foldhash::HashMap;
use serde::Serialize;

use super::{Filter, pattern, table};
use crate::formats::Name;
use crate::formats::play::PlayField;
use crate::formats::sndd::TICKS_PER_SECOND;
use crate::game::{Decoded, Game, Site};
use crate::input::{Platform, Sound};
use crate::install::{Build, StockSounds};
use crate::lint::Session;
use crate::prose::count;
use crate::report::locate::Locator;
use crate::report::text::{DIM, paragraph, printable};
use crate::report::{Format, JSON_VERSION, figures};

const COLUMNS: [&str; 9] = [
    "Level",
    "Script",
    "Line",
    "Ambient",
    "SNDD",
    "Stock seconds",
    "Seconds until the next line",
    "Windows seconds",
    "Mac seconds",
];

// The field names below are the keys of `list --kind dialogue --format json`.

#[derive(Serialize)]
pub struct Sheet {
    version: u32,
    resources: Vec<Row>,
    /// Tells whether there is a mod, whose takes can be missing.
    #[serde(skip)]
    has_mod: bool,
}

/// Represents one SNDD that one place speaks.
#[derive(Serialize)]
struct Row {
    /// This is the SNDD, with its tag.
    name: Name,
    kind: &'static str,
    ambient: Name,
    levels: Vec<u8>,
    /// This is the script, or the collection of neutral characters.
    script: Name,
    /// An index and a neutral character have no line numbers.
    line: Option<usize>,
    field: String,
    stock_seconds: Option<f64>,
    seconds_until_next: Option<f64>,
    /// It is `None` if the mod has no take for the platform, and so is `mac_seconds`.
    windows_seconds: Option<f64>,
    mac_seconds: Option<f64>,
}

fn is_spoken(site: &Site<'_>) -> bool {
    let is_speech = matches!(site.play.field, PlayField::Speech(..));
    (is_speech || site.dialogue_command().is_some()) && site.is_reached()
}

fn seconds_of(sound: &Sound) -> Option<f64> {
    let decoded = Decoded::of(sound).map(|decoded| decoded.seconds());
    decoded.or(sound.audio.map(|audio| audio.seconds()))
}

/// Returns, by script and line, the shortest sleep after which the script starts another line.
fn rooms<'a>(game: &Game<'a>) -> HashMap<(&'a Name, &'a Name), u32> {
    let mut rooms = HashMap::default();
    for script in game.scripts.live.iter().map(|live| live.script) {
        for hasty in &script.content.hasty_lines {
            let ticks = rooms.entry((&script.name, &hasty.previous)).or_insert(u32::MAX);
            *ticks = hasty.ticks_after.min(*ticks);
        }
    }
    rooms
}

impl Sheet {
    pub fn new(session: &Session, filter: &Filter) -> Self {
        let mut locator = Locator::new(&session.inventory.files);
        let mut rows = BTreeMap::new();
        for platform in Platform::BOTH {
            for recipe in session.recipes_for(Some(platform)) {
                let game = Game::new(Build::new(&session.inventory, &recipe));
                add_rows(&game, platform, &mut locator, &mut rows);
            }
        }
        let mut resources = Vec::from_iter(rows.into_values());
        resources.retain(|row| {
            let names = [&row.name, &row.ambient];
            filter.wants_one_of(&row.levels)
                && filter
                    .name
                    .as_ref()
                    .is_none_or(|wanted| names.iter().any(|name| pattern::matches(wanted, name)))
        });
        let mut files = session.inventory.layers.iter().flat_map(|layer| &layer.files);
        Self {
            version: JSON_VERSION,
            resources,
            has_mod: files.any(|(_, origin)| origin.is_in_mod()),
        }
    }

    /// Returns the SNDD of each row, with its tag.
    pub fn sounds(&self) -> impl Iterator<Item = &Name> {
        self.resources.iter().map(|row| &row.name)
    }

    pub fn write(
        &self,
        format: Format,
        width: Option<usize>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let cells = self.resources.iter().map(|row| row.cells(self.has_mod));
        match format {
            Format::Json => crate::report::write_json(out, self),
            Format::Csv => table::write_csv(COLUMNS, cells, out),
            _ => {
                for row in &self.resources {
                    let lead = format!("{}  ", printable(&row.name.to_string()));
                    crate::report::wrap::hanging(
                        out,
                        anstyle::Style::new(),
                        &lead,
                        &printable(&row.description(self.has_mod)),
                        width,
                    )?;
                }
                paragraph(out, DIM, "", &self.summary(), width)
            }
        }
    }

    fn summary(&self) -> String {
        let lines = count(self.resources.len(), "line");
        let missing = |length: fn(&Row) -> Option<f64>| {
            self.resources.iter().filter(|row| length(row).is_none()).count()
        };
        if self.resources.is_empty() {
            "No line of dialogue was found. The game's scripts speak them: give it, or `--base`."
                .into()
        } else if self.has_mod {
            let (windows, mac) =
                (missing(|row| row.windows_seconds), missing(|row| row.mac_seconds));
            format!("{lines}. The mod lacks {windows} on Windows and {mac} on the Mac.")
        } else {
            format!("{lines}. `--format csv` gives a sheet for a spreadsheet.")
        }
    }
}

/// Rows are sorted by level and player, and then as the player has them.
type RowKey = (Vec<u8>, Name, Option<usize>, usize, Name);

fn add_rows(
    game: &Game<'_>,
    platform: Platform,
    locator: &mut Locator<'_>,
    rows: &mut BTreeMap<RowKey, Row>,
) {
    let stock = StockSounds::of(&game.build);
    let rooms = rooms(game);
    let mut spoken_so_far: HashMap<_, usize> = HashMap::default();
    for site in game.plays.iter().filter(|site| is_spoken(site)) {
        let Ok(ambient) = site.target else { continue };
        let levels = Vec::from_iter(site.levels.iter());
        let line =
            locator.locate(site.place).start().filter(|_| site.is_script).map(|start| start.line);
        let number = spoken_so_far.entry((site.player, site.key_level())).or_default();
        *number += 1;
        let heard = game.heard(ambient);
        let voices = heard.started().flat_map(|track| &track.draws.voices);
        for voice in voices.filter(|voice| {
            voice.level == 0 || levels.is_empty() || site.levels.reaches(voice.level)
        }) {
            let sound = voice.sound;
            let key = (levels.clone(), site.player.clone(), line, *number, sound.name.clone());
            let room = rooms.get(&(site.player, &site.play.name.value));
            let row = rows.entry(key).or_insert_with(|| Row {
                name: sound.name.clone(),
                kind: "dialogue",
                ambient: ambient.name.clone(),
                levels: levels.clone(),
                script: site.player.clone(),
                line,
                field: site.play.field.to_string(),
                stock_seconds: stock
                    .replaced_by(sound)
                    .and_then(|stock| stock.audio)
                    .map(|audio| audio.seconds()),
                seconds_until_next: room
                    .map(|&ticks| f64::from(ticks) / f64::from(TICKS_PER_SECOND)),
                windows_seconds: None,
                mac_seconds: None,
            });
            let is_take =
                sound.origin.is_in_mod() && sound.platform.is_none_or(|own| own == platform);
            let length = match platform {
                Platform::Windows => &mut row.windows_seconds,
                Platform::Mac => &mut row.mac_seconds,
            };
            *length = length.or(seconds_of(sound).filter(|_| is_take));
        }
    }
}

impl Row {
    fn cells(&self, has_mod: bool) -> [String; 9] {
        let seconds = |seconds: Option<f64>, or_else: &str| {
            seconds.map_or(or_else.into(), |seconds| format!("{seconds:.2}"))
        };
        let lacking = if has_mod { "missing" } else { "" };
        [
            table::levels(&self.levels),
            self.script.to_string(),
            self.line.map_or(String::new(), |line| line.to_string()),
            self.ambient.to_string(),
            self.name.to_string(),
            seconds(self.stock_seconds, ""),
            seconds(self.seconds_until_next, ""),
            seconds(self.windows_seconds, lacking),
            seconds(self.mac_seconds, lacking),
        ]
    }

    fn description(&self, has_mod: bool) -> String {
        let mut parts = vec![match self.line {
            Some(line) => format!("{}:{line}", self.script),
            None => format!("{} ({})", self.script, self.field),
        }];
        parts.extend((!self.levels.is_empty()).then(|| figures::levels(&self.levels)));
        parts.extend(self.stock_seconds.map(|seconds| format!("stock {seconds:.2} s")));
        parts.extend(
            self.seconds_until_next.map(|seconds| format!("next line after {seconds:.2} s")),
        );
        let takes = Platform::BOTH.into_iter().zip([self.windows_seconds, self.mac_seconds]);
        parts.extend(takes.filter(|_| has_mod).map(|(platform, seconds)| match seconds {
            Some(seconds) => format!("{platform} {seconds:.2} s"),
            None => format!("{platform} missing"),
        }));
        parts.join("; ")
    }
}
