//! Clean games and mods of the stock game's size, for the benchmark.

use std::fmt::Write;

use super::fixture::{
    Ambient, Body, Edition, Group, Impulse, Level, Referrer, Resource, Sound, Tree,
};

// The counts of the Windows CD, by OpenOni.
const LEVELS: [u8; 15] = [0, 1, 2, 3, 4, 6, 8, 9, 10, 11, 12, 13, 14, 18, 19];
const INSTANCES: usize = 155_232;
const GROUPS: usize = 1415;
const AMBIENTS: usize = 1005;
const IMPULSES: usize = 298;
const SOUND_NAMES: usize = 2380;
const SOUNDS: usize = 7386;

// These are ours: they give 42 MB of `.dat` and 641 MB in all.
const FILLER_BYTES: usize = 256;
const AUDIO_BYTES: u32 = 81_000;
/// The first so many of the SNDD names are in level 0.
const GLOBAL_SOUNDS: usize = 600;

/// Names as long as the stock ones, and as alike.
fn name(kind: &str, number: usize) -> String {
    format!("c{:02}_{kind}_{number:05}", number % 15)
}

fn sound_name(number: usize) -> String {
    name("voice", number) + ".aif"
}

fn osbds(scale: usize) -> Vec<Resource> {
    let groups = (0..GROUPS * scale).map(|group| {
        let sounds = (group..SOUND_NAMES * scale).step_by(GROUPS * scale).map(sound_name);
        Resource::osbd(&(name("grp", group) + ".grp"), Group::of(sounds))
    });
    let ambients = (0..AMBIENTS * scale)
        .map(|it| Resource::osbd(&(name("amb", it) + ".amb"), Ambient::of(&name("grp", it))));
    let impulses = (0..IMPULSES * scale).map(|it| {
        Resource::osbd(
            &(name("imp", it) + ".imp"),
            Impulse::of(&name("grp", AMBIENTS * scale + it)),
        )
    });
    groups.chain(ambients).chain(impulses).collect()
}

fn levels(scale: usize) -> Vec<Level> {
    let mut levels =
        Vec::from(LEVELS.map(|number| Level { is_marked: false, ..Level::new(number, []) }));
    levels[0].resources = osbds(scale);
    let sound =
        |number| Resource::sound(&sound_name(number), Sound { size: AUDIO_BYTES, ..Sound::MONO });
    levels[0].resources.extend((0..GLOBAL_SOUNDS * scale).map(sound));
    let local_names = (SOUND_NAMES - GLOBAL_SOUNDS) * scale;
    for copy in 0..(SOUNDS - GLOBAL_SOUNDS) * scale {
        let (number, round) = (copy % local_names, copy / local_names);
        levels[1 + (number + round) % 14].resources.push(sound(GLOBAL_SOUNDS * scale + number));
    }
    for filler in 0..(INSTANCES - GROUPS - AMBIENTS - IMPULSES - SOUNDS) * scale {
        // One in four has a name.
        let name = if filler / 15 % 4 == 0 {
            format!("TXMP{}", name("texture", filler))
        } else {
            "PNTA".into()
        };
        levels[filler % 15]
            .resources
            .push(Resource { name, body: Body::Filler(FILLER_BYTES - filler % 7 * 8) });
    }
    levels
}

/// As OniSplit packs them: by name.
fn pack(mut levels: Vec<Level>) -> Tree {
    levels.iter_mut().for_each(|level| level.resources.sort_by(|a, b| a.name.cmp(&b.name)));
    Tree::of_levels(levels)
}

/// `scale` times the stock counts.
pub fn game(scale: usize) -> Tree {
    pack(levels(scale))
}

/// The stock game, with 5,000 resources that play sounds and 56 scripts of 500 lines.
pub fn game_with_referrers() -> Tree {
    let mut levels = levels(1);
    // Their groups' SNDDs are all in level 0.
    let global_ambient = |number: usize| name("amb", number % GLOBAL_SOUNDS);
    levels[0].resources.iter_mut().take(GLOBAL_SOUNDS).for_each(|group| {
        if let Body::Osbd(super::fixture::Record::Group(group), _) = &mut group.body {
            group.permutations.truncate(1);
        }
    });
    let impulse = |number: usize| name("imp", number % IMPULSES);
    for number in 0..4972 {
        let referrer = match number % 5 {
            0 | 1 => Referrer::Animation(vec![(impulse(number), 2)]),
            2 | 3 => Referrer::Particle(String::new(), vec![impulse(number)]),
            _ => Referrer::Door([impulse(number), impulse(number + 1)]),
        };
        levels[number % 15].resources.push(Resource::referrer(&name("thing", number), referrer));
    }
    for level in &mut levels[1..] {
        let folder = format!("chapter{}", level.number);
        level.resources.push(Resource::referrer(&folder, Referrer::Level(folder.clone())));
        level.resources.push(Resource::referrer(
            "Sound",
            Referrer::Placed((0..100).map(global_ambient).collect()),
        ));
    }
    let mut tree = pack(levels);
    for (level, file) in LEVELS[1..].iter().flat_map(|level| (0..4).map(move |file| (level, file)))
    {
        let mut script = String::new();
        for function in 0..20 {
            let _ = writeln!(
                script,
                "func void scene{file}_{function}(string ai_name)\n{{\n\tsound_dialog_play {}",
                global_ambient(function)
            );
            (0..21).for_each(|line| {
                _ = writeln!(script, "\tchr_animate thug_{line} STRIKEidle{} 60", line % 3)
            });
            script += "}\n";
        }
        tree.add(&format!("IGMD/chapter{level}/part{file}.bsl"), script);
    }
    tree
}

/// The stock game's 2,718 OSBDs and its SNDD names, as 5,098 `.oni` files.
pub fn loose_files() -> Tree {
    let mut tree = Tree::default();
    let sounds = (0..SOUND_NAMES).map(|number| Resource::sound(&sound_name(number), Sound::MONO));
    osbds(1).into_iter().chain(sounds).for_each(|it| _ = tree.add_oni("", &it, Edition::Windows));
    tree
}
