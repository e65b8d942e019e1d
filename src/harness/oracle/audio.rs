//! Generates a mod whose sounds have faults in their samples.

use super::answer::{Case, Expected};
use super::dice::Dice;
use crate::harness::fixture::{
    Ambient, Edition, Group, Level, Mark, Resource, Signal, Sound, Tree,
};
use crate::input::Platform;

const PLAY_ONCE: u32 = 2;
const STOCK_AMPLITUDE: u32 = 4000;
const ADPCM_BLOCK_BYTES: usize = 512;
const IMA4_PACKET_BYTES: usize = 34;

type Planter = fn(&mut AudioMod, &mut Dice<'_>);
const MAC_PLANTERS: &[Planter] = &[bad_mac_data, platform_lengths];
const PLANTERS: &[Planter] =
    &[clean_loop, bad_data, silence, seam, wrong_duration, loudness_change];

/// Represents a mod, and the game under it, while sounds are added to them.
#[derive(Default)]
struct AudioMod {
    case: Case,
    stock: Vec<Resource>,
    /// Holds the key of the sound that is being added, and of its group and its ambient.
    key: String,
    is_packed: bool,
}

pub fn generate(dice: &mut Dice<'_>) -> Case {
    let mut audio_mod = AudioMod::default();
    // A mod with audio for both platforms needs every sound on both, so these two stay apart.
    let planters = if dice.one_in(4) { MAC_PLANTERS } else { PLANTERS };
    for number in 0..dice.roll(1..=3) {
        audio_mod.key = format!("take{number}");
        audio_mod.is_packed = dice.one_in(2);
        dice.pick(planters)(&mut audio_mod, dice);
    }
    audio_mod.stock.push(Resource::sound("stock", Sound::MONO));
    audio_mod.case.on(Tree::of_levels([Level::new(0, audio_mod.stock)]))
}

impl AudioMod {
    /// Adds a sound to the mod. Returns the mark of its samples.
    fn add(&mut self, sound: Sound, edition: Edition) -> Mark {
        let resource = Resource::sound(&self.key, sound);
        let tree = &mut self.case.tree;
        if self.is_packed {
            tree.add_oni(&format!("{edition:?}/"), &resource, edition);
        } else {
            tree.add_source("", &resource, edition);
        }
        tree.mark(&format!("{} samples", resource.name))
    }

    /// Adds an ambient that plays the sound.
    fn add_ambient(&mut self, sound: Sound, flags: u32) {
        let key = &self.key;
        let ambient = Resource::osbd(&format!("{key}.amb"), Ambient { flags, ..Ambient::of(key) });
        let group = Group { channels: sound.channels.into(), ..Group::of([key]) };
        for resource in [ambient, Resource::osbd(&format!("{key}.grp"), group)] {
            self.case.tree.add_oni("", &resource, Edition::Windows);
        }
    }

    fn expect_warning(&mut self, rule: &'static str, samples: Mark) {
        self.case.expected.push(Expected::warning(rule, samples.file));
    }
}

/// Makes a sound that is long enough to have a loudest 100 ms, and to be judged as a loop.
fn sound_of(signal: Signal, dice: &mut Dice<'_>) -> Sound {
    dice.pick(&[Sound::MONO, Sound::STEREO, Sound::PCM]).playing(signal, dice.roll(9..=14))
}

fn clean_loop(audio_mod: &mut AudioMod, dice: &mut Dice<'_>) {
    let sound = sound_of(Signal::Tone { amplitude: dice.roll(100..=30_000) }, dice);
    audio_mod.add(sound, Edition::Windows);
    audio_mod.add_ambient(sound, 0);
}

fn bad_data(audio_mod: &mut AudioMod, dice: &mut Dice<'_>) {
    let sound = Sound { is_pcm: false, ..sound_of(Signal::TONE, dice) };
    let channels = usize::from(sound.channels);
    let samples = audio_mod.add(sound, Edition::Windows);
    let offset =
        samples.offset + dice.index(3) * ADPCM_BLOCK_BYTES * channels + dice.index(channels);
    audio_mod.case.tree.file(&samples.file)[offset] = dice.roll(7..=255);
    audio_mod
        .case
        .expected
        .push(Expected::error("bad-audio-data", Mark { offset, length: 1, ..samples }));
}

fn silence(audio_mod: &mut AudioMod, dice: &mut Dice<'_>) {
    let samples =
        audio_mod.add(Sound::MONO.playing(Signal::Silence, dice.roll(1..=14)), Edition::Windows);
    if dice.one_in(3) {
        audio_mod.stock.push(Resource::sound(&audio_mod.key, Sound::MONO));
    } else {
        audio_mod.expect_warning("silent-audio", samples);
    }
}

fn seam(audio_mod: &mut AudioMod, dice: &mut Dice<'_>) {
    let padded = Signal::Padded { frames: dice.roll(200..=900) };
    let sound = sound_of(dice.pick(&[padded, Signal::CutAtItsPeak]), dice);
    let samples = audio_mod.add(sound, Edition::Windows);
    if dice.one_in(3) {
        audio_mod.add_ambient(sound, PLAY_ONCE);
    } else {
        audio_mod.add_ambient(sound, 0);
        audio_mod.expect_warning("loop-seam", samples);
    }
}

fn wrong_duration(audio_mod: &mut AudioMod, dice: &mut Dice<'_>) {
    let sound = sound_of(Signal::TONE, dice);
    let duration = if dice.one_in(2) { sound.duration - 4 } else { dice.roll(20..=u16::MAX) };
    // A WAV file has no duration of its own.
    audio_mod.is_packed = true;
    let samples = audio_mod.add(Sound { duration, ..sound }, Edition::Windows);
    audio_mod.add_ambient(sound, PLAY_ONCE);
    let key = &audio_mod.key;
    let script = format!("func {key} {{\n\tsound_dialog_play {key}\n}}\n");
    audio_mod.case.tree.add(&format!("IGMD/global/{key}.bsl"), script);
    audio_mod.expect_warning("wrong-duration", samples);
}

fn loudness_change(audio_mod: &mut AudioMod, dice: &mut Dice<'_>) {
    let stock = sound_of(Signal::Tone { amplitude: STOCK_AMPLITUDE }, dice);
    audio_mod.stock.push(Resource::sound(&audio_mod.key, stock));
    let amplitude = dice.pick(&[200, 1100, 1400, 11_000, 14_000, 30_000]);
    let samples = audio_mod.add(sound_of(Signal::Tone { amplitude }, dice), Edition::Windows);
    // 10 dB is a factor of 3.16.
    if amplitude > 3 * STOCK_AMPLITUDE || 3 * amplitude < STOCK_AMPLITUDE {
        audio_mod.expect_warning("loudness-change", samples);
    }
}

fn platform_lengths(audio_mod: &mut AudioMod, dice: &mut Dice<'_>) {
    let windows = sound_of(Signal::TONE, dice);
    audio_mod.add(windows, Edition::Windows);
    let extra_ticks = dice.pick(&[0, 4, 9, 20]);
    let mac = Sound::MONO.playing(Signal::TONE, windows.duration + extra_ticks);
    let samples = audio_mod.add(mac, Edition::Mac);
    if extra_ticks > 6 {
        audio_mod.expect_warning("platform-lengths", samples);
    }
}

fn bad_mac_data(audio_mod: &mut AudioMod, dice: &mut Dice<'_>) {
    let sound = Sound { is_pcm: false, ..sound_of(Signal::TONE, dice) };
    audio_mod.add(sound, Edition::Windows);
    let samples = audio_mod.add(sound, Edition::Mac);
    let offset = samples.offset + dice.index(40) * IMA4_PACKET_BYTES + 1;
    audio_mod.case.tree.file(&samples.file)[offset] = dice.roll(89..=127);
    let error = Expected::error("bad-audio-data", Mark { offset, length: 1, ..samples });
    audio_mod.case.expected.push(error.only_on(Platform::Mac));
}
