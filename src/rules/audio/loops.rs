//! Finds loops and pieces of music that have a gap or a click where they join.

use crate::audio::Seam;
use crate::formats::Name;
use crate::formats::recording::LoopPoints;
use crate::game::{Decoded, Game, Joined};
use crate::input::Place;
use crate::rules::building::Rebuild;
use crate::rules::{Draft, Facts, Mark, Related, Wording};

const OPTION: Option<&str> = Some("mend-loops");

#[derive(Debug)]
enum JoinFault {
    Seam(Seam),
    LoopPoints(LoopPoints),
}

#[derive(Debug)]
struct BadJoin {
    fault: JoinFault,
    rate: u32,
    /// Tells whether the sound follows itself, and not other pieces.
    is_loop: bool,
    /// Holds the ambient that plays it, and its field that names the group.
    ambient: Name,
    track: Place,
    rebuild: Rebuild,
}

pub fn loop_seam(game: &Game<'_>) -> Vec<Draft> {
    let may_have_fault = |decoded: &Decoded<'_>| {
        decoded.measurement.has_rough_end() || decoded.sound.loop_points.is_some()
    };
    if !game.decoded().iter().any(may_have_fault) {
        return Vec::new();
    }
    let joined = game.joined_sounds();
    let drafts = game.decoded().iter().filter_map(|decoded| {
        let Decoded { sound, audio, measurement, .. } = *decoded;
        let Joined { joins, track } = *joined.get(sound.name.untagged())?;
        // Where loop points are lost, the wrong frames join, and that is the cause of any seam.
        let lost_points = sound.loop_points.as_deref().filter(|_| joins.itself).cloned();
        let facts = BadJoin {
            fault: match lost_points {
                Some(points) => JoinFault::LoopPoints(points),
                None => JoinFault::Seam(measurement.seam_at(joins)?),
            },
            rate: audio.rate,
            is_loop: joins.itself && measurement.seam.is_some(),
            ambient: track.owner.name.clone(),
            track: track.place(),
            rebuild: Rebuild::of(game, sound.id.file),
        };
        Some(Draft::on_sound(sound, facts))
    });
    drafts.collect()
}

impl BadJoin {
    fn word_gap(&self, leading: u32, trailing: u32) -> Wording {
        let milliseconds = |frames: u32| frames * 1000 / self.rate.max(1);
        let side = match (milliseconds(leading), milliseconds(trailing)) {
            (0, _) => "end",
            (_, 0) => "start",
            _ => "end and start",
        };
        let gap = milliseconds(leading + trailing);
        let (place, effect) = if self.is_loop {
            (format!("the loop's {side}"), "The sound drops out on every round.")
        } else {
            (
                format!("its {side}, where another piece joins it"),
                "The sound drops out at the join.",
            )
        };
        let cause = match milliseconds(trailing) {
            0 => "",
            _ => " Encoders add such silence to fill their last block.",
        };
        let wording = Wording::new("", format!("has {gap} ms of silence at {place}"))
            .effect(format!("{effect}{cause}"));
        self.rebuild.advise(wording, OPTION, "cuts the silence off")
    }

    fn word_click(&self, jump: u16) -> Wording {
        let percent = u32::from(jump) * 100 / 32_768;
        let predicate = format!("jumps by {percent}% of full scale where the loop joins");
        let wording = Wording::new("", predicate).effect("It clicks on every round.");
        self.rebuild.advise(wording, OPTION, "blends the end into the start")
    }

    fn word_loop_points(&self, points: &LoopPoints) -> Wording {
        let [start, end] = points.seconds();
        let predicate =
            format!("has loop points at {start:.2} s and {end:.2} s, which the game ignores");
        let advice = self.rebuild.advice(OPTION, "keeps only the part between them");
        Wording::new("", predicate).effect("The whole recording repeats.").help(format!(
            "{advice} To keep the rest too, save it as the ambient's in sound and out sound."
        ))
    }
}

impl Facts for BadJoin {
    fn mark(&self) -> Option<Mark> {
        match self.fault {
            JoinFault::Seam(seam) => Some(Mark::Seam(seam)),
            JoinFault::LoopPoints(_) => None,
        }
    }

    fn word(&self) -> Wording {
        match &self.fault {
            JoinFault::Seam(Seam::Gap { leading, trailing }) => self.word_gap(*leading, *trailing),
            JoinFault::Seam(Seam::Click { jump }) => self.word_click(*jump),
            JoinFault::LoopPoints(points) => self.word_loop_points(points),
        }
    }

    fn related(&self) -> Vec<Related> {
        let role = match self.fault {
            JoinFault::Seam(_) if !self.is_loop => "plays its pieces with no pause between them",
            _ => "loops it, as it lacks `PlayOnce`",
        };
        vec![Related::named(self.track, format!("`{}` {role}", self.ambient))]
    }
}
