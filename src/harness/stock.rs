//! Builds games and mods as large as the stock game or larger, for the benchmark.

use super::fixture::{
    Ambient, Body, Edition, Group, Impulse, Level, Record, Referrer, Resource, Signal, Sound, Tree,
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
pub const AUDIO_BYTES: u32 = 81_000;
/// The first so many of the SNDD names are in level 0.
const GLOBAL_SOUNDS: usize = 600;

/// Makes names as long as the stock ones, and as alike.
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
    let ambients = (0..AMBIENTS * scale).map(|number| {
        Resource::osbd(&(name("amb", number) + ".amb"), Ambient::of(&name("grp", number)))
    });
    let impulses = (0..IMPULSES * scale).map(|number| {
        Resource::osbd(
            &(name("imp", number) + ".imp"),
            Impulse::of(&name("grp", AMBIENTS * scale + number)),
        )
    });
    groups.chain(ambients).chain(impulses).collect()
}

fn levels(scale: usize, audio: Sound) -> Vec<Level> {
    let mut levels =
        Vec::from(LEVELS.map(|number| Level { is_marked: false, ..Level::new(number, []) }));
    levels[0].resources = osbds(scale);
    let sound = |number| Resource::sound(&sound_name(number), audio);
    levels[0].resources.extend((0..GLOBAL_SOUNDS * scale).map(sound));
    let local_names = (SOUND_NAMES - GLOBAL_SOUNDS) * scale;
    for copy in 0..(SOUNDS - GLOBAL_SOUNDS) * scale {
        let number = copy % local_names;
        let round = copy / local_names;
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

/// Packs the resources by name, as OniSplit does.
fn pack(mut levels: Vec<Level>) -> Tree {
    for level in &mut levels {
        level.resources.sort_by(|left, right| left.name.cmp(&right.name));
    }
    Tree::of_levels(levels)
}

/// Builds a game with `scale` times the stock counts.
pub fn game(scale: usize) -> Tree {
    pack(levels(scale, Sound { size: AUDIO_BYTES, signal: Signal::Silence, ..Sound::MONO }))
}

/// Returns the stock game, with 5,000 resources that play sounds and 56 scripts of 500 lines.
pub fn game_with_referrers() -> Tree {
    // Its sounds are short, since an index of it decodes them all.
    let mut levels = levels(1, Sound::MONO);
    // Their groups' SNDDs are all in level 0.
    let global_ambient = |number: usize| name("amb", number % GLOBAL_SOUNDS);
    for resource in &mut levels[0].resources[..GLOBAL_SOUNDS] {
        if let Body::Osbd(Record::Group(group), _) = &mut resource.body {
            group.permutations.truncate(1);
        }
    }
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
    for level in &LEVELS[1..] {
        for file in 0..4 {
            tree.add(&format!("IGMD/chapter{level}/part{file}.bsl"), script(file));
        }
    }
    tree
}

/// Writes 20 functions of 25 lines, which each play one ambient.
fn script(file: usize) -> String {
    let mut text = String::new();
    for function in 0..20 {
        text += &format!("func void scene{file}_{function}(string ai_name)\n{{\n");
        text += &format!("\tsound_ambient_start {}\n", name("amb", function));
        for line in 0..21 {
            text += &format!("\tchr_animate thug_{line} STRIKEidle{} 60\n", line % 3);
        }
        text += "}\n";
    }
    text
}

/// Returns the stock game's 2,718 OSBDs and its SNDD names, as 5,098 `.oni` files.
pub fn loose_files() -> Tree {
    let mut tree = Tree::default();
    let sounds = (0..SOUND_NAMES).map(|number| Resource::sound(&sound_name(number), Sound::MONO));
    for resource in osbds(1).into_iter().chain(sounds) {
        tree.add_oni("", &resource, Edition::Windows);
    }
    tree
}

/// Builds packages of 50 files for the stock-sized game: `Mod_Info.cfg`, 10 half-second sounds for
/// each platform with their groups and ambients, 4 replaced impulses, a patch and 4 add-on scripts.
pub fn packages(count: usize) -> Tree {
    // A `.oni` is named by its file, so one encoding serves for all.
    let tone = Resource::sound("tone.aif", Sound::MONO.playing(Signal::TONE, 30));
    let sounds = Tree::default()
        .with_oni("oni/win_only/level0_Final/", &tone, Edition::Windows)
        .with_oni("oni/mac_only/level0_Final/", &tone, Edition::Mac);
    (0..count).fold(Tree::default(), |all, number| {
        all.with_tree(&format!("{}Mod{number}/", 50_000 + number), package(number, &sounds))
    })
}

fn package(number: usize, sounds: &Tree) -> Tree {
    const PLAY_ONCE: u32 = 2;
    const COMMON: &str = "oni/common/level0_Final/";
    let mut tree = Tree::default();
    tree.add("Mod_Info.cfg", format!("NameOfMod -> Mod {number}\r\nHasBSL -> Addon\r\n"));
    let key = |sound: usize| format!("mod{number}_sound{sound}");
    for key in (0..10).map(key) {
        for (path, bytes) in &sounds.files {
            tree.add(&path.replace("SNDDtone", &format!("SNDD{key}")), bytes.as_slice());
        }
        let group = Resource::osbd(&format!("{key}.grp"), Group::of([format!("{key}.aif")]));
        tree.add_oni(COMMON, &group, Edition::Windows);
        let ambient = Resource::osbd(
            &format!("{key}.amb"),
            Ambient { flags: PLAY_ONCE, ..Ambient::of(&key) },
        );
        tree.add_oni(COMMON, &ambient, Edition::Windows);
    }
    for own in 0..4 {
        let stock_name = name("imp", (4 * number + own) % IMPULSES) + ".imp";
        tree.add_oni(
            COMMON,
            &Resource::osbd(&stock_name, Impulse::of(&key(own))),
            Edition::Windows,
        );
        let script = format!(
            "func void {0}_go(void)\r\n{{\r\n\tsound_ambient_start {0}\r\n}}\r\n",
            key(own)
        );
        tree.add(&format!("bsl/common/lab/{}.bsl", key(own)), script);
    }
    tree.add(
        &format!("patches/common/level0_Final/OSBD{}.amb.oni-patch", name("amb", number % AMBIENTS)),
        "@XML_TOOLS Version \"2.0\"\r\n@COMMAND Options \"--replace-all-values -e Treshold -n 5\"\r\n",
    );
    tree
}

/// Returns a game of so many levels and plugins, which each hold one sound.
pub fn small_level_files(count: usize) -> Tree {
    Tree::of_levels((0..count).map(|number| {
        let sound = Resource::sound(&sound_name(number), Sound::MONO);
        let level = Level::new((number % 128) as u8, [sound]);
        // Suffixes of one letter never share a level's id.
        match number / 128 {
            0 => level,
            plugin => level.plugin(&char::from(b'@' + plugin as u8).to_string()),
        }
    }))
}

/// Returns a game of so many impulses, whose groups are all missing.
pub fn game_with_findings(count: usize) -> Tree {
    let impulses = (0..count).map(|number| {
        Resource::osbd(&(name("imp", number) + ".imp"), Impulse::of(&name("grp", number)))
    });
    pack(vec![Level { is_marked: false, ..Level::new(0, impulses) }])
}
