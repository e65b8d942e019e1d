//! `render`, judged by the samples that it writes.

use crate::support::*;

const RATE: usize = 22_050;
const PLAY_ONCE: u32 = 2;
const INTERRUPT: u32 = 1;

/// A file that `render` wrote, and what it printed.
struct Heard {
    channels: usize,
    samples: Vec<i16>,
    text: String,
}

impl Heard {
    fn frames(&self) -> usize {
        self.samples.len() / self.channels
    }

    fn side(&self, side: usize) -> Vec<i16> {
        self.samples.iter().copied().skip(side).step_by(self.channels).collect()
    }

    /// Relative to the fixtures' tone at full volume, to a tenth.
    fn decibels(&self) -> f64 {
        let squares = self.samples.iter().map(|&sample| f64::from(sample).powi(2));
        let power = squares.sum::<f64>() / self.samples.len() as f64;
        (100.0 * (power / (8000.0 * 8000.0 / 2.0)).log10()).round() / 10.0
    }

    /// In Hz, to the nearest 5.
    fn frequency(&self) -> usize {
        let left = self.side(0);
        let rises = left.windows(2).filter(|pair| pair[0] <= 0 && pair[1] > 0).count();
        (rises * RATE / left.len() + 2) / 5 * 5
    }

    /// The samples of the left side, as each value and for how many frames it lasts.
    fn runs(&self) -> Vec<(i16, usize)> {
        self.side(0).chunk_by(|one, next| one == next).map(|run| (run[0], run.len())).collect()
    }

    #[track_caller]
    fn assert_says(&self, words: &str) {
        assert!(self.text.contains(words), "`{words}` is not in: {}", self.text);
    }
}

#[track_caller]
fn render_in(folder: &Folder, args: &str) -> Heard {
    let run = folder.run(&format!("render {args} -o out.wav"));
    assert_eq!(run.code, 0, "{}", run.stderr);
    let wav = std::fs::read(folder.path("out.wav")).unwrap();
    assert_eq!(wav[24..28], (RATE as u32).to_le_bytes());
    assert_eq!(wav[4..8], (wav.len() as u32 - 8).to_le_bytes());
    let data_bytes = u32::from_le_bytes(wav[40..44].try_into().unwrap()) as usize;
    let (data, mark) = wav[44..].split_at(data_bytes);
    assert_eq!(mark[4..8], (mark.len() as u32 - 8).to_le_bytes());
    let samples = data.as_chunks().0.iter().map(|&bytes| i16::from_le_bytes(bytes));
    Heard { channels: wav[22].into(), samples: samples.collect(), text: run.stdout }
}

#[track_caller]
fn render(game: &Tree, name_and_options: &str) -> Heard {
    render_in(&Folder::empty().with("game", game), &format!("{name_and_options} game"))
}

fn pcm(name: &str, channels: u16, frames: usize) -> Resource {
    let size = 2 * u32::from(channels) * frames as u32;
    Resource::sound(name, Sound { is_pcm: true, channels, size, ..Sound::MONO })
}

/// A game whose group `g`, after `change`, plays one second of a mono tone of 221 Hz.
fn tone(change: impl FnOnce(&mut Group)) -> Tree {
    game([pcm("tone.aif", 1, RATE), group_with("tone.aif", change)])
}

/// Sounds of one value each, so that a mix shows which are playing: name, value and frames.
const STEADY: [(&str, i16, usize); 5] = [
    ("in", 1, 5000),
    ("one", 10, 4000),
    ("two", 100, 15_000),
    ("out", 1000, 3000),
    ("tick", 5000, 100),
];

/// A mod with those sounds, a group for each, and these.
fn steady(resources: impl IntoIterator<Item = Resource>) -> Tree {
    let mut tree = sources(resources);
    for (key, value, frames) in STEADY {
        let name = format!("{key}.aif");
        tree.add_source("", &group(key, &[&name]), Windows);
        tree.add_source("", &pcm(&name, 1, frames), Windows);
        tree.patch(&format!("SNDD{name} samples"), &value.to_le_bytes().repeat(frames));
    }
    tree
}

/// The ambient `a`. Its tracks are: detail, base 1, base 2, in, out.
fn ambient_of(tracks: [&str; 5], change: impl FnOnce(&mut Ambient)) -> Tree {
    let mut ambient = Ambient::of_tracks(tracks);
    change(&mut ambient);
    steady([Resource::osbd("a.amb", ambient)])
}

#[test]
fn a_sndd_comes_out_sample_for_sample() {
    let heard = render(&game([pcm("wide.aif", 2, 1000)]), "wide");
    assert_eq!(heard.channels, 2);
    assert_eq!(heard.side(1), Signal::TONE.samples(1000));
    assert_eq!(render(&tone(|_| {}), "g").samples, Signal::TONE.samples(RATE));
}

#[test]
fn each_platform_has_its_volume_law() {
    let level = |volume, platform| {
        let heard =
            render(&tone(|group| group.volume = volume), &format!("g --platform {platform}"));
        heard.decibels()
    };
    assert_eq!([level(0.5, "windows"), level(0.5, "mac")], [-16.7, -6.0]);
    assert_eq!([level(2.0, "windows"), level(2.0, "mac")], [0.0, 6.0]);
    assert_eq!([level(0.05, "windows"), level(0.05, "mac")], [f64::NEG_INFINITY, -26.6]);

    let both = tone(|group| {
        group.volume = 0.25;
        group.permutations[0].volume = [3.0, 3.0];
    });
    assert_eq!(render(&both, "g").decibels(), -16.7, "a permutation's volume is at most 2");
    render(&tone(|group| group.volume = 0.05), "g").assert_says("silence on Windows");
}

#[test]
fn pitch_changes_length_and_frequency() {
    let pitched = tone(|group| {
        group.pitch = 0.25;
        group.permutations[0].pitch = [2.0, 2.0];
    });
    let heard = render(&pitched, "g");
    assert_eq!((heard.frames(), heard.frequency(), heard.decibels()), (2 * RATE, 110, 0.0));
}

#[test]
fn windows_refuses_a_pitch_that_the_mac_plays() {
    let shrill = tone(|group| group.pitch = 5.0);
    let on_windows = render(&shrill, "g");
    assert_eq!(on_windows.frames(), RATE);
    on_windows.assert_says("a pitch that Windows refuses");
    assert_eq!(render(&shrill, "g --platform mac").frames(), RATE / 5);
    render(&tone(|group| group.pitch = f32::NAN), "g --platform mac")
        .assert_says("not a number above 0");
}

#[test]
fn the_other_channel_count_changes_the_speed_on_windows_and_is_silent_on_the_mac() {
    let stereo_group = tone(|group| group.channels = 2);
    let heard = render(&stereo_group, "g");
    assert_eq!((heard.channels, heard.frames(), heard.frequency()), (2, RATE / 2, 440));
    let on_mac = render(&stereo_group, "g --platform mac");
    assert_eq!(on_mac.frames(), 0);
    on_mac.assert_says("the Mac does not play it");

    let heard = render(&game([pcm("wide.aif", 2, RATE), group("g", &["wide.aif"])]), "g");
    assert_eq!((heard.channels, heard.frames(), heard.frequency()), (1, 2 * RATE, 110));
}

#[test]
fn an_impulse_keeps_each_sounds_own_channel_count() {
    let stereo_group = group_with("tone.aif", |group| group.channels = 2);
    let game = game([pcm("tone.aif", 1, RATE), stereo_group, impulse("g", "g")]);
    let heard = render(&game, "g");
    assert_eq!((heard.channels, heard.frames()), (1, RATE));
    heard.assert_says("The name also fits `OSBDg.grp`");
    assert_eq!(render(&game, "g.grp").frames(), RATE);
}

#[test]
fn an_in_sound_plays_on_the_channel_of_base_track_1() {
    let ambient = Ambient { flags: PLAY_ONCE, ..Ambient::of_tracks(["", "g", "", "in", ""]) };
    let tree = steady([
        Resource::osbd("a.amb", ambient),
        group_with("one.aif", |group| group.channels = 2),
    ]);
    assert_eq!(render(&tree, "a").runs(), [(1, 2500), (10, 2000)]);
}

#[test]
fn an_ambient_that_plays_once_ends_by_itself() {
    let tree = ambient_of(["", "one", "two", "in", "out"], |ambient| ambient.flags = PLAY_ONCE);
    let runs = render(&tree, "a --seconds 0.1").runs();
    assert_eq!(runs, [(1, 5000), (110, 4000), (100, 11_000), (1000, 3000)]);
    let without_tracks = ambient_of(["", "", "", "in", "out"], |_| {});
    assert_eq!(render(&without_tracks, "a").runs(), [(1, 5000), (1000, 3000)]);
}

#[test]
fn a_stop_lets_track_2_finish_and_then_track_1() {
    let tree = ambient_of(["", "one", "two", "in", "out"], |_| {});
    let runs = render(&tree, "a --seconds 1").runs();
    assert_eq!(runs, [(1, 5000), (110, 30_000), (10, 2000), (1000, 3000)]);
    let early = render(&tree, "a --seconds 0.1");
    assert_eq!(early.runs(), [(1, 5000), (1000, 3000)]);
    early.assert_says("skips the tracks");
}

#[test]
fn an_interrupting_stop_cuts_all_but_the_out_sound() {
    let tree = ambient_of(["", "one", "two", "in", "out"], |ambient| ambient.flags = INTERRUPT);
    assert_eq!(
        render(&tree, "a --seconds 1").runs(),
        [(1, 5000), (110, RATE - 5000), (1000, 3000)]
    );
    assert_eq!(render(&tree, "a --seconds 0.1").runs(), [(1, 2205), (1000, 3000)]);
}

#[test]
fn details_come_a_tick_after_their_time_and_only_while_a_track_plays() {
    let tree = ambient_of(["tick", "two", "", "in", "out"], |ambient| {
        ambient.flags = PLAY_ONCE;
        ambient.detail_time = [0.25, 0.25];
        ambient.detail_radius = 0.0;
    });
    // 16 ticks are 5,880 frames.
    let tracks = [(100, 5880), (5100, 100), (100, 5780), (5100, 100), (100, 3140)];
    assert_eq!(render(&tree, "a").runs(), [&[(1, 5000)], &tracks[..], &[(1000, 3000)]].concat());
    render(&ambient_of(["tick", "", "", "in", ""], |_| {}), "a")
        .assert_says("only while a base track plays");
}

#[test]
fn details_alone_start_at_once_and_are_placed_around_the_listener() {
    let alone = |radius| {
        let tree = ambient_of(["tick", "", "", "", ""], |ambient| {
            ambient.flags = PLAY_ONCE;
            ambient.detail_radius = radius;
        });
        render(&tree, "a --seconds 2")
    };
    assert_eq!(alone(0.0).runs(), [(5000, 100), (0, 22_317), (5000, 100), (0, 21_583)]);
    let near = alone(10.0);
    assert_ne!(near.side(0), near.side(1));
    assert_eq!(near.samples.iter().max(), Some(&5000));
    let far = alone(1e6);
    assert_eq!(far.runs(), [(0, 2 * RATE)]);
    far.assert_says("too far away");
}

/// How often each of two permutations is drawn in 8,820 draws, in percent.
fn percentages(weights: [u32; 2], prevent_repeats: bool) -> Vec<u64> {
    let mut group = Group { prevent_repeats, ..Group::of(["tick.aif"; 2]) };
    group.permutations[0].weight = weights[0];
    group.permutations[1].weight = weights[1];
    let tree = steady([ambient("a", "g"), Resource::osbd("g.grp", group)]);
    let account = Folder::empty()
        .with("mod", &tree)
        .run("render a mod -o a.wav --seconds 40 --format json")
        .json();
    let times = account["played"]
        .as_array()
        .unwrap()
        .iter()
        .map(|played| played["times"].as_u64().unwrap());
    times.map(|times| (100 * times + 4410) / 8820).collect()
}

#[test]
fn the_draw_follows_the_true_chances() {
    assert_eq!(percentages([1, 1], false), [100]);
    let [first, second] = percentages([7, 3], false)[..] else { panic!("both are drawn") };
    assert!((79..=81).contains(&first.max(second)), "{first}% and {second}%");
    // 0.8 / 1.8 to 0.2 / 1.2.
    let [first, second] = percentages([7, 3], true)[..] else { panic!("both are drawn") };
    assert!((72..=74).contains(&first.max(second)), "{first}% and {second}%");
}

/// The digest must never change: users compare files across systems and releases.
#[test]
fn one_seed_gives_one_file() {
    let mut varied =
        Group { prevent_repeats: true, ..Group::of(["one.aif", "out.aif", "tick.aif"]) };
    for permutation in &mut varied.permutations {
        permutation.volume = [0.5, 1.0];
        permutation.pitch = [0.8, 1.3];
    }
    let ambient = Ambient {
        detail_time: [0.1, 0.5],
        detail_radius: 90.0,
        ..Ambient::of_tracks(["g", "g", "two", "in", "out"])
    };
    let tree = steady([Resource::osbd("a.amb", ambient), Resource::osbd("g.grp", varied)]);
    let digest = |heard: &Heard| {
        crc32fast::hash(&Vec::from_iter(
            heard.samples.iter().flat_map(|sample| sample.to_le_bytes()),
        ))
    };
    let heard = render(&tree, "a --seconds 3 --seed 7");
    assert_ne!(digest(&render(&tree, "a --seconds 3 --seed 8")), digest(&heard));
    snapshot("render", &format!("{}CRC-32 {:08x}", heard.text, digest(&heard)));
}

#[test]
fn odd_values_take_bounded_work() {
    let crowd = ambient_of(["two", "", "", "", ""], |ambient| ambient.detail_time = [0.0, 0.0]);
    render(&crowd, "a --seconds 1").assert_says("At most 16 details");
    let empty = steady([ambient("a", "g"), group("g", &[])]);
    assert_eq!(render(&empty, "a").runs(), [(0, 10 * RATE)]);

    let folder = Folder::of(&empty);
    assert_eq!(folder.run("render a . -o out.wav --seconds 600").code, 0);
    for seconds in ["600.1", "0", "NaN", "1,5"] {
        folder
            .run(&format!("render a . -o out.wav --seconds {seconds}"))
            .assert_refused("limit of 600");
    }
}

#[test]
fn it_says_what_was_silent_and_why() {
    let ambient =
        Ambient { flags: PLAY_ONCE, ..Ambient::of_tracks(["", "g", "absent", "beep", ""]) };
    let game = game([Resource::osbd("a.amb", ambient), group("g", &["gone.aif"])]);
    let heard = render(&game, "a");
    assert_eq!(heard.samples, render(&game, "beep.aif").samples);
    heard.assert_says("`SNDDgone.aif` does not exist, though `OSBDg.grp` names it");
    heard.assert_says("`OSBDabsent.grp` does not exist, though `OSBDa.amb` names it");

    let never = render(&ambient_of(["", "one", "", "", ""], |ambient| ambient.threshold = 0), "a");
    never.assert_says("so it never starts");
    never.assert_says("Nothing can be heard");
}

#[test]
fn damaged_audio_plays_up_to_the_damage() {
    let sound = Resource::sound("s.aif", Sound { size: 1536, ..Sound::MONO });
    let mut tree = sources([sound]);
    let samples = tree.mark("SNDDs.aif samples");
    tree.file(&samples.file)[samples.offset + 1024] = 7;
    let heard = render(&tree, "s");
    assert_eq!(heard.frames(), 2 * 1012);
    heard.assert_says("ends early, where an MS ADPCM block asks for predictor 7");
}

#[test]
fn a_base_folder_has_audio_and_an_index_has_none() {
    let ambient = Ambient { flags: PLAY_ONCE, ..Ambient::of_tracks(["", "g", "", "in", ""]) };
    let folder = Folder::empty().with("game", &tone(|_| {}));
    let folder = folder.with("mod", &steady([Resource::osbd("a.amb", ambient), impulse("i", "g")]));
    folder.run("index game -o index.json");
    assert_eq!(render_in(&folder, "a mod --base game").frames(), 5000 + RATE);
    assert_eq!(render_in(&folder, "g --base game").frames(), RATE);

    let heard = render_in(&folder, "a mod --base index.json");
    assert_eq!(heard.frames(), 5000);
    heard.assert_says("`SNDDtone.aif` is known only from an index");
    folder.run("render g index.json -o new.wav").assert_refused("which holds no audio");
    folder.run("render i mod -o new.wav").assert_refused("with `--base`");
    folder.run("render nothing_alike mod -o new.wav").assert_refused("osbd-lint list");
    assert!(!folder.path("new.wav").exists());
}

#[test]
fn it_replaces_only_its_own_rendering() {
    let tree = steady([]);
    let folder = Folder::empty().with("mod", &tree);
    folder.write("notes.wav", "my notes");
    folder.run("render one mod -o notes.wav").assert_refused("your own work");
    assert_eq!(folder.read("notes.wav"), "my notes");
    folder.run("render one mod -o mod").assert_refused("it is a folder");
    folder.run("render one mod -o one.mp3").assert_refused("writes only WAV");
    folder.run("render one mod -o mod/../mod/SNDDtwo.aif.wav").assert_refused("your own work");
    assert_eq!(Tree::read(&folder.path("mod")).unwrap().files, tree.files);

    assert_eq!(render_in(&folder, "one mod").frames(), 4000);
    assert_eq!(render_in(&folder, "two mod").frames(), 15_000);
    assert!(folder.run("render one mod -o mod/try.wav").stdout.contains("among the mod's sources"));
}

#[test]
fn a_rendering_that_was_changed_or_has_no_mark_is_the_users() {
    let folder = Folder::empty().with("mod", &steady([]));
    let frames = render_in(&folder, "one mod").frames();
    let rendering = std::fs::read(folder.path("out.wav")).unwrap();
    let with_flipped = |offset: usize| {
        let mut bytes = rendering.clone();
        bytes[offset] ^= 1;
        bytes
    };
    let unmarked = rendering[..44 + 2 * frames].to_vec();
    let tagged = [&rendering[..], b"id3 \0\0\0\0"].concat();
    for edited in [with_flipped(24), with_flipped(1000), unmarked, tagged] {
        folder.write("out.wav", &edited);
        folder.run("render one mod -o out.wav").assert_refused("your own work");
        assert!(std::fs::read(folder.path("out.wav")).unwrap() == edited);
    }
}

#[test]
fn a_rendering_among_the_sources_is_replaced_unless_it_has_become_one() {
    let folder = Folder::of(&steady([group("asks", &["plain", "near.aif"])]));
    for _ in 0..2 {
        let run = folder.run("render one.aif . -o one.wav");
        assert!(run.stdout.contains("among the mod's sources"), "{}", run.stderr);
    }
    for source in ["plain.wav", "near.wav", "SNDDnew.wav", "new.aif.wav"] {
        let args = format!("render one.aif . -o {source}");
        assert_eq!(folder.run(&args).code, 0);
        folder.run(&args).assert_refused("one of the inputs");
    }
}
