//! Loops that have a gap or a click where they join.

use foldhash::HashMap;

use crate::audio::Seam;
use crate::formats::Name;

use crate::game::Game;
use crate::input::Place;
use crate::rules::ffmpeg::{SourceToMend, Treatment};
use crate::rules::{Draft, Facts, Mark, Related, Wording};

/// An ambient's field that names a looping group.
#[derive(Clone, Debug)]
pub struct Looper {
    ambient: Name,
    place: Place,
}

#[derive(Debug)]
struct BadSeam {
    seam: Seam,
    frames: u64,
    rate: u32,
    track: Looper,
    source: SourceToMend,
}

/// The sounds that follow themselves, by their names without the tag. The permutations of a larger
/// group, such as the parts of a piece of music, join each other.
pub fn loops<'a>(game: &Game<'a>) -> HashMap<&'a [u8], Looper> {
    let mut loops = HashMap::default();
    for link in game.links().iter().filter(|link| link.loops()) {
        if let Some([only]) = link.target_osbd().map(|group| game.below(group)) {
            loops.insert(
                only.key(),
                Looper { ambient: link.owner.name.clone(), place: link.place() },
            );
        }
    }
    loops
}

pub fn loop_seam(game: &Game<'_>) -> Vec<Draft> {
    if game.decoded().iter().all(|heard| heard.measurement.seam.is_none()) {
        return Vec::new();
    }
    let loops = loops(game);
    let drafts = game.decoded().iter().filter_map(|heard| {
        let facts = BadSeam {
            seam: heard.measurement.seam?,
            frames: heard.measurement.frames,
            rate: heard.audio.rate,
            track: loops.get(heard.sound.name.untagged())?.clone(),
            source: SourceToMend::of(game, heard.sound),
        };
        Some(Draft::on_sound(heard.sound, facts))
    });
    drafts.collect()
}

impl BadSeam {
    fn word_gap(&self, leading: u32, trailing: u32) -> Wording {
        let milliseconds = |frames: u32| frames * 1000 / self.rate.max(1);
        let side = match (milliseconds(leading), milliseconds(trailing)) {
            (0, _) => "end",
            (_, 0) => "start",
            _ => "end and start",
        };
        let gap = milliseconds(leading + trailing);
        let effect = match milliseconds(trailing) {
            0 => "The sound drops out on every round.",
            _ => {
                "The sound drops out on every round. Encoders add such silence to fill their last \
                 block."
            }
        };
        let wording = Wording::new("", format!("has {gap} ms of silence at the loop's {side}"))
            .effect(effect);
        let body = leading.into()..self.frames - u64::from(trailing);
        self.source.advise(wording, "Cut the silence off.", Treatment::Trim(body))
    }

    fn word_click(&self, jump: u16) -> Wording {
        let percent = u32::from(jump) * 100 / 32_768;
        let predicate = format!("jumps by {percent}% of full scale where the loop joins");
        let wording = Wording::new("", predicate).effect("It clicks on every round.");
        let advice = "Cut it where the wave crosses zero, or smooth the join with a short fade.";
        self.source.advise(wording, advice, Treatment::Join { frames: self.frames })
    }
}

impl Facts for BadSeam {
    fn mark(&self) -> Option<Mark> {
        Some(Mark::Seam(self.seam))
    }

    fn word(&self) -> Wording {
        match self.seam {
            Seam::Gap { leading, trailing } => self.word_gap(leading, trailing),
            Seam::Click { jump } => self.word_click(jump),
        }
    }

    fn related(&self) -> Vec<Related> {
        let Looper { ambient, place } = &self.track;
        vec![Related::named(*place, format!("`{ambient}` loops it, as it lacks `PlayOnce`"))]
    }
}
