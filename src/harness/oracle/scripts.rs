//! Plants faults in the calls of a level's scripts.

use super::answer::Planted;
use super::dice::Dice;
use super::errors::Planter;
use super::world::World;
use crate::harness::fixture::{Ambient, Resource, Sound};

pub const PLANTERS: &[Planter] = &[
    slip_of_syntax,
    unknown_command,
    unknown_word,
    stop_without_a_name,
    bad_argument,
    dropped_dialogue,
    endless_dialogue,
];

const PLAY_ONCE: u32 = 2;

fn slip_of_syntax(world: &mut World, dice: &mut Dice<'_>) -> Option<Planted> {
    let [before, marked, after] = dice.pick(&[
        ["dmsg", "(", "\"hi\"\nsound_music_start absent"],
        ["func void open(void)\r\n", "{", "\r\nif (1 eq 1) { }"],
        ["sound_music_start(\"absent\" ", "0.5", ");"],
        ["dmsg hi", ";", " sound_music_start absent"],
    ]);
    Some(Planted::error("bad-script", world.add_script(before, marked, after)))
}

fn unknown_command(world: &mut World, dice: &mut Dice<'_>) -> Option<Planted> {
    let callee = dice.pick(&["sound_music_strat", "Sound_Music_Start", "sound_of_silence"]);
    let field = world.add_script("\t", callee, dice.pick(&[" absent", "(\"absent\", 1);", "()"]));
    Some(Planted::error("unknown-sound-command", field))
}

fn unknown_word(world: &mut World, _: &mut Dice<'_>) -> Option<Planted> {
    let field = world.add_script("\t", "sound_dialog_play_pause", "");
    Some(Planted::warning("unknown-sound-command", field))
}

/// A stop that has a name is not judged beside a script that does not load, which may be planted.
fn stop_without_a_name(world: &mut World, dice: &mut Dice<'_>) -> Option<Planted> {
    let field = world.add_script("\t", "sound_music_stop", dice.pick(&["", "();"]));
    Some(Planted::warning("never-started", field))
}

fn bad_argument(world: &mut World, dice: &mut Dice<'_>) -> Option<Planted> {
    let key = world.add_chain(Sound::MONO, 0, dice);
    let [between, marked] = dice.pick(&[["", "80"], ["", "loud"], ["0.5 ", "3"]]);
    let field = world.add_script(&format!("sound_music_start \"{key}\" {between}"), marked, "");
    Some(Planted::warning("bad-sound-call", field))
}

/// This sound's stored duration is true.
const LINE: Sound = Sound { duration: 1, ..Sound::MONO };

fn dropped_dialogue(world: &mut World, dice: &mut Dice<'_>) -> Option<Planted> {
    let group = world.add_chain(LINE, 0, dice);
    let key = world.new_key(dice);
    let line = Ambient { flags: PLAY_ONCE, ..Ambient::of(&group) };
    world.add_claimed(0, Resource::osbd(&format!("{key}.amb"), line));
    let first = dice.pick(&["sound_dialog_play", "sound_dialog_play_block"]);
    let before = format!("{first} \"{key}\"\ndprint between\nsound_dialog_play ");
    let field = world.add_script(&before, &format!("\"{key}\""), "");
    Some(Planted::warning("dropped-dialogue", field))
}

fn endless_dialogue(world: &mut World, dice: &mut Dice<'_>) -> Option<Planted> {
    let key = world.add_chain(LINE, 0, dice);
    let field = world.add_script("sound_dialog_play ", &format!("\"{key}\""), "");
    Some(Planted::warning("endless-dialogue", field))
}
