//! Puts a tree's parts into words, which are not yet safe to print.

use crate::formats::osbd::PRIORITIES;
use crate::formats::sndd::channel_word;
use crate::game::Dangling;
use crate::input::Platform;
use crate::lint::tree::{
    Abridged, AudioVariant, PermutationValues, Player, Status, TreeNode, Values,
};
use crate::prose::percent;
use crate::report::figures::{decibel_range, levels, number, number_range, on_each_platform};

impl TreeNode {
    /// Returns the chance of a permutation, or else the field, with its line if it is a script's
    /// command.
    pub fn edge(&self) -> Option<String> {
        let field =
            self.field.as_ref().map(|field| match self.play.as_ref().and_then(|play| play.line) {
                Some(line) => format!("{field} at line {line}"),
                None => field.clone(),
            });
        self.chance.map(percent).or(field)
    }

    pub fn status_word(&self) -> Option<&'static str> {
        match self.status {
            Status::Found => None,
            Status::Dangling(Dangling::Missing) => Some("missing"),
            Status::Undecoded => Some("cannot be decoded"),
            Status::Dangling(_) => Some("not in what was read"),
        }
    }

    /// Says what follows the name, each in its own brackets.
    pub fn remarks(&self) -> Vec<String> {
        let mut remarks: Vec<_> = self.audio.iter().map(AudioVariant::description).collect();
        if !self.levels.is_empty() {
            remarks.push(format!("{}; {}", self.kind.noun(), levels(&self.levels)));
        }
        let dormant = self.play.as_ref().and_then(|play| play.dormant);
        remarks.extend(dormant.map(|reason| format!("never: {reason}")));
        remarks.extend(self.abridged.map(|why| match why {
            Abridged::Repeat => "as above".into(),
            Abridged::Limit => "show it by its own name".into(),
        }));
        remarks
    }

    /// Returns the lines of figures below the name.
    pub fn details(&self, heard_on: &[Platform]) -> Vec<String> {
        let mut lines = Vec::from_iter(self.values.as_ref().map(Values::description));
        if let Some((permutation, chance)) = self.permutation.as_ref().zip(self.chance) {
            lines.push(permutation.description(chance, heard_on));
        }
        lines
    }

    pub fn files(&self) -> Option<String> {
        let of_audio = self.audio.iter().flat_map(|variant| &variant.files);
        let mut files: Vec<_> = self.file.iter().chain(of_audio).collect();
        files.dedup();
        match files.as_slice() {
            [] => None,
            [file] if self.patches.is_empty() => Some(file.to_string()),
            [file] => Some(format!("{file}, patched by {}", self.patches.join(" and "))),
            [first, second] => Some(format!("{first} and {second}")),
            [first, rest @ ..] => Some(format!("{first} and {} more files", rest.len())),
        }
    }
}

fn priority_words(priority: u32) -> String {
    let name = PRIORITIES.get(priority as usize);
    format!("priority {}", name.map_or_else(|| priority.to_string(), ToString::to_string))
}

impl Values {
    fn description(&self) -> String {
        let mut parts = Vec::new();
        match self {
            Self::Ambient { priority, flags, distance, threshold, detail_time, detail_radius } => {
                parts.push(match flags.as_slice() {
                    [] => "no flags".into(),
                    _ => flags.join(" "),
                });
                parts.push(priority_words(*priority));
                parts.push(format!("distance {}", number_range(*distance)));
                parts.push(format!("at most {threshold} at once"));
                if let Some((time, radius)) = detail_time.zip(*detail_radius) {
                    let radius = number(radius.into());
                    parts.push(format!("a detail every {} s within {radius}", number_range(time)));
                }
            }
            Self::Impulse { priority, distance, alternate_threshold } => {
                parts.push(priority_words(*priority));
                parts.push(format!("distance {}", number_range(*distance)));
                parts.extend(
                    alternate_threshold.map(|count| format!("alternate threshold {count}")),
                );
            }
            Self::Group { volume, pitch, channels, flags } => {
                parts.push(format!("volume {}", number((*volume).into())));
                parts.push(format!("pitch {}", number((*pitch).into())));
                parts.push(match channels {
                    1 | 2 => channel_word(*channels).into(),
                    _ => format!("{channels} channels"),
                });
                parts.extend(flags.iter().map(ToString::to_string));
            }
        }
        parts.join(", ")
    }
}

impl PermutationValues {
    fn description(&self, chance: f64, heard_on: &[Platform]) -> String {
        let mut weight = format!("weight {}", self.weight);
        if percent(self.share) != percent(chance) {
            weight += &format!(" ({} of many plays)", percent(self.share));
        }
        let on = |platform| decibel_range(self.decibels.on(platform));
        let gain = match heard_on {
            [platform] => on(*platform),
            _ => on_each_platform(on),
        };
        let mut pitch = number_range(self.pitch);
        if number_range(self.played_pitch) != pitch {
            pitch += &format!(" (heard: {})", number_range(self.played_pitch));
        }
        format!("{weight}, volume {} (heard: {gain}), pitch {pitch}", number_range(self.volume))
    }
}

impl AudioVariant {
    pub fn description(&self) -> String {
        let audio = self.audio.map_or("format not known".into(), |audio| audio.to_string());
        format!("{audio}; {}", levels(&self.levels))
    }
}

impl Player {
    pub fn description(&self) -> String {
        let mut description = self.name.to_string();
        if let Some(line) = self.play.line {
            description += &format!(":{line}");
        }
        let mut details: Vec<String> = self.field.iter().cloned().collect();
        if !self.levels.is_empty() {
            details.push(levels(&self.levels));
        }
        details.extend(self.play.dormant.map(|reason| format!("never: {reason}")));
        if !details.is_empty() {
            description += &format!(" ({})", details.join("; "));
        }
        description
    }
}
