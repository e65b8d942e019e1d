//! Checks that no safe fix changes the rendering of a sound that played at its right speed.
//!
//! Which sounds those are is worked out here from the spec, and the mixer is the judge.

use super::fix_with;
use crate::harness::fixture::{Ambient, Edition, Group, Level, Resource, Signal, Sound, Tree};
use crate::harness::memory::{Base, Run, STANDALONE};
use crate::harness::oracle::dice::Dice;
use crate::install::Scope;
use crate::render::{Rendering, Request};
use crate::rules::Safety;

const GROUP_COUNT: usize = 4;
const STOCK: &str = "stock";

/// Describes a group of one SNDD, whose name is the group's key.
#[derive(Clone, Copy)]
struct Chain {
    stated_channels: u32,
    pitch: f32,
    sound: Sound,
}

impl Chain {
    fn pick(number: usize, dice: &mut Dice<'_>) -> Self {
        let (channels, rate) = dice.pick(&[(1, 22_050), (2, 22_050), (1, 44_100)]);
        let signal = Signal::Tone { amplitude: 1000 * (number as u32 + 1) };
        let sound = Sound { channels, rate, ..Sound::PCM }.playing(signal, 2);
        Self { stated_channels: dice.roll(1..=2), pitch: dice.pick(&[1.0, 1.0, 0.5, 2.0]), sound }
    }

    fn has_right_speed_on(self, channel_count: u32) -> bool {
        let speed = (22_050 * channel_count) as f32
            / (self.sound.rate * u32::from(self.sound.channels)) as f32;
        speed == 1.0 || speed * self.pitch == 1.0
    }
}

/// Panics if a safe fix harms a sound.
pub fn check(dice: &mut Dice<'_>) {
    let mut the_mod = Tree::default();
    let mut add = |resource: Resource| _ = the_mod.add_source("", &resource, Edition::Windows);
    let chains: Vec<_> = (0..GROUP_COUNT).map(|number| Chain::pick(number, dice)).collect();
    for (number, chain) in chains.iter().enumerate() {
        let sound = format!("g{number}.aif");
        let group =
            Group { channels: chain.stated_channels, pitch: chain.pitch, ..Group::of([&sound]) };
        add(Resource::osbd(&format!("g{number}.grp"), group));
        add(Resource::sound(&sound, chain.sound));
    }
    let mut right = vec![format!("{STOCK}.amb"), "borrower.amb".into()];
    for number in 0..3 {
        let [base, in_sound] = [(); 2].map(|()| dice.index(GROUP_COUNT));
        let has_in_sound = dice.one_in(2);
        let is_misspelt = dice.one_in(4);
        let base_name = format!("{}{base}", if is_misspelt { "G" } else { "g" });
        let in_name = if has_in_sound { format!("g{in_sound}") } else { String::new() };
        let name = format!("a{number}.amb");
        add(Resource::osbd(&name, Ambient::of_tracks(["", &base_name, "", &in_name, ""])));
        let is_right =
            |track: usize| chains[track].has_right_speed_on(chains[base].stated_channels);
        if !is_misspelt && is_right(base) && (!has_in_sound || is_right(in_sound)) {
            right.push(name);
        }
    }
    // Each of these is a slip away from taking the place of the game's sound.
    add(Resource::osbd("borrower.amb", Ambient::of(STOCK)));
    add(Resource::osbd("Stock.grp", Group::of(["g0.aif"])));
    add(Resource::sound(STOCK, chains[1].sound));

    let game = stock_game();
    let (fixed, _) = match dice.roll(0..=2) {
        0 => fix_with(Run::on_base(&the_mod, Base::Folder(&game)), &the_mod, Safety::Safe),
        1 => fix_with(Run::new(&the_mod, Scope::default()), &the_mod, Safety::Safe),
        _ => {
            // The modder's word is taken that the mod needs nothing of the game's.
            right.retain(|name| name != "borrower.amb");
            fix_with(Run::new(&the_mod, STANDALONE), &the_mod, Safety::Safe)
        }
    };
    assert!(
        renderings(&the_mod, &game, &right) == renderings(&fixed, &game, &right),
        "a safe fix changed one of {right:?}"
    );
}

fn stock_game() -> Tree {
    let sound = format!("{STOCK}.aif");
    Tree::of_levels([Level::new(
        0,
        [
            Resource::osbd(&format!("{STOCK}.amb"), Ambient::of(STOCK)),
            Resource::osbd(&format!("{STOCK}.grp"), Group::of([&sound])),
            Resource::sound(&sound, Sound::PCM.playing(Signal::TONE, 3)),
        ],
    )])
}

fn renderings(the_mod: &Tree, game: &Tree, names: &[String]) -> Vec<Vec<i16>> {
    let outcome = Run::on_base(the_mod, Base::Folder(game)).lint().expect("there are sources");
    let game = outcome.session.games().next().expect("there is a build");
    let request = Request { seed: 0, stop_seconds: 0.1, most_seconds: 1 };
    let rendered = names.iter().map(|name| {
        let rendering = Rendering::new(&game, name, request).ok().flatten();
        let samples = rendering.expect("the ambient exists").mix.clip.samples;
        assert!(samples.iter().any(|&sample| sample != 0), "{name} is silent");
        samples
    });
    rendered.collect()
}
