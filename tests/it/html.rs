//! What `--format html` puts on its page. `ci/browser` tests how the page behaves.

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::support::*;

const LOOP: Sound = Sound { is_pcm: true, ..Sound::MONO };

fn page_of(tree: &Tree, args: &str) -> String {
    Folder::of(tree).run(&format!(". --format html {args}")).stdout
}

fn page_of_sample(args: &str) -> String {
    run_on_samples(&format!("{args} --format html")).stdout
}

/// All that stands between an `opening` and the next `closing`.
fn between<'a>(page: &'a str, opening: &str, closing: &str) -> Vec<&'a str> {
    page.split(opening).skip(1).map(|rest| rest.split(closing).next().unwrap()).collect()
}

/// Markup as a browser shows it, on one line.
fn text_of(markup: &str) -> String {
    let text: String = markup.split('<').map(|part| part.rsplit('>').next().unwrap()).collect();
    let entities =
        [("&#39;", "'"), ("&#34;", "\""), ("&#60;", "<"), ("&#62;", ">"), ("&#38;", "&")];
    let text = entities.iter().fold(text, |text, (entity, plain)| text.replace(entity, plain));
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The text of each card of each chain, without its panels.
fn chains(page: &str) -> Vec<Vec<String>> {
    let cards = |chain| {
        let cards = between(chain, "<div class=\"card\"", "</div>").into_iter();
        cards.map(|card| text_of(card.split("<div").next().unwrap())).collect()
    };
    between(page, "<article class=\"chain", "</article>").into_iter().map(cards).collect()
}

/// The samples of each recording that can be played.
fn embedded(page: &str) -> Vec<Vec<u8>> {
    let blocks = between(page, "<script type=\"text/plain\"", "</script>").into_iter();
    blocks.map(|block| BASE64_STANDARD.decode(block.split_once('>').unwrap().1).unwrap()).collect()
}

fn looping(name: &str, sound: Sound) -> [Resource; 3] {
    let file = format!("{name}.aif");
    [ambient(name, name), group(name, &[&file]), Resource::sound(&file, sound)]
}

#[test]
fn the_verdict_the_notes_and_the_exit_code_are_the_terminals() {
    for (args, tone) in [
        ("mod/80100Horn --standalone", "clean"),
        ("mod/sources", "warning"),
        ("mod/sources --deny-warnings", "error"),
        ("mod/80200BrokenHorn -A outside-level0", "error"),
    ] {
        let terminal = run_on_samples(args);
        let run = run_on_samples(&format!("{args} --format html"));
        assert_eq!(run.code, terminal.code, "{args}");
        let header = between(&run.stdout, &format!("<header class=\"{tone}\">"), "</header>");
        let header = text_of(header[0]);
        for line in terminal.stdout[terminal.stdout.rfind("Checked ").unwrap()..].lines() {
            let line = line.trim_start_matches("  note: ").replace('`', "");
            assert!(header.contains(&line), "`{line}` is not in: {header}");
        }
    }
}

#[test]
fn a_finding_has_its_place_its_excerpt_and_its_advice() {
    let tree = sources([group("bell", &["Bell.aif"]), mono("bell.aif")]);
    let finding = &lint(&tree).0["findings"][0];
    let page = page_of(&tree, "--standalone");
    let entry = between(&page, "<details", "</details>")[0];
    assert!(
        entry.contains(&format!("OSBDbell.grp.xml:{}:{}<", finding["line"], finding["column"]))
    );
    assert_eq!(between(entry, "<mark>", "</mark>")[0], "Bell.aif");
    let advice = text_of(&between(entry, "<dd>", "</dd>")[..2].join(" "));
    assert_eq!(advice, finding["help"].as_str().unwrap().replace('`', ""));

    assert!(text_of(entry).contains("The option --fix does this for you."));

    let packed = page_of(&game([impulse("bang", "gone")]), "");
    assert_eq!(between(&packed, "<mark>", "</mark>").join(" "), "67 6f 6e 65");
}

#[test]
fn an_option_of_ours_links_to_the_steps_for_typing_it() {
    let links = |page: &str| -> Vec<String> {
        between(page, "title=\"How to run this\">", "</a>").into_iter().map(text_of).collect()
    };
    let page = page_of(&sources([impulse("bang", "stock"), impulse("odd", "--positions")]), "");
    assert_eq!(links(&page), ["--base", "--base", "--standalone", "--base", "--standalone"]);
    assert!(page.contains("href=\"#about-base\"") && page.contains("<dt id=\"about-base\""));
}

#[test]
fn audio_that_is_refused_gets_no_hex_dump_and_no_empty_panel() {
    let page = page_of_sample("verdicts/wav-of-24-bits/mod");
    let entry = between(&page, "<details", "</details>")[0];
    assert!(
        entry.contains("24-bit") && !entry.contains("<pre") && !entry.contains("class=\"panel")
    );
}

#[test]
fn a_chain_runs_from_its_player_to_its_broken_link() {
    let resources = [door("creak"), impulse("creak", "creak"), group("creak", &["a.aif", "b.aif"])];
    let page = page_of(&sources(resources.into_iter().chain([mono("a.aif")])), "--standalone");
    let cards = &chains(&page)[0];
    assert!(cards[0].ends_with("DOORgate"), "{cards:?}");
    let below = [
        "impulse OSBDcreak.imp",
        "group OSBDcreak.grp",
        "SNDD · 55% of draws SNDDa.aif",
        "SNDD · 45% of draws b.aif Missing missing-sound",
    ];
    assert_eq!(cards[1..], below);
    assert!(page.contains("href=\"#finding-0\"") && page.contains("Show it in its chain"));
}

#[test]
fn a_name_that_a_script_misses_has_a_chain() {
    let page = page_of(&scripted("func void main(void) {\nsound_impulse_play nothing\n}\n"), "");
    let cards =
        ["script · sound_impulse_play lab/main.bsl unknown-sound", "impulse nothing Missing"];
    assert_eq!(chains(&page), [cards]);
}

#[test]
fn a_link_out_of_the_mod_is_not_drawn_as_whole() {
    let page = page_of(&sources([impulse("bang", "stock")]), "");
    assert_eq!(
        chains(&page)[0][2],
        "group stock Not checked: it is outside the mod unresolved-link"
    );
}

#[test]
fn platforms_share_a_chain_unless_it_differs() {
    let headings =
        |page: &str| between(page, "<h3>", "</h3>").into_iter().map(text_of).collect::<Vec<_>>();
    let both = page_of_sample("mod/80100Horn --standalone");
    assert_eq!(headings(&both), ["OSBDhorn.amb"]);
    assert_eq!(embedded(&both).len(), 2);

    let tree = sources(looping("hum", Sound::MONO)).with_source("", &mono("other.aif"), Mac);
    let headings = headings(&page_of(&tree, "--standalone"));
    assert_eq!(headings, ["OSBDhum.amb on Windows", "OSBDhum.amb on Mac", "SNDDother.aif on Mac"]);
}

#[test]
fn a_link_that_a_patch_breaks_is_marked() {
    let sample = "packages/patch-breaks-a-link";
    let page = page_of_sample(&format!("{sample}/80100Horn --base {sample}/game"));
    let cards = chains(&page).concat();
    assert!(
        cards.iter().any(|card| card.ends_with("step9.aif Missing missing-sound")),
        "{cards:?}"
    );
}

/// The heading of the chain that the first finding's link leads to.
fn chain_of_first_finding(page: &str) -> String {
    let id = format!("id=\"card-{}\"", between(page, "href=\"#card-", "\"")[0]);
    let chains = between(page, "<article class=\"chain", "</article>");
    let chain = chains.into_iter().find(|chain| chain.contains(&id)).unwrap();
    text_of(between(chain, "<h3>", "</h3>")[0])
}

#[test]
fn a_finding_links_to_a_chain_that_is_played() {
    let users = [impulse("a_spare", "g"), impulse("creak", "g"), door("creak")];
    let tree = sources(users.into_iter().chain([group("g", &["gone.aif"])]));
    assert_eq!(chain_of_first_finding(&page_of(&tree, "--standalone")), "OSBDcreak.imp");

    let page = page_of(&game([alternating("a", 1, "z"), impulse("z", "gone")]), "");
    assert_eq!(chain_of_first_finding(&page), "OSBDz.imp");
}

#[test]
fn sources_and_their_package_have_a_chain_each() {
    let package = Tree::default().with_oni(
        "80100Hum/oni/common/level0_Final/",
        &ambient("hum", "hum"),
        Windows,
    );
    let folder = Folder::of(&package).with("src", &sources([ambient("hum", "hum")]));
    let page = folder.run("src 80100Hum --format html").stdout;
    let headings = Vec::from_iter(between(&page, "<h3>", "</h3>").into_iter().map(text_of));
    assert_eq!(headings, ["OSBDhum.amb in the package 80100Hum", "OSBDhum.amb in the sources"]);
}

#[test]
fn music_is_drawn_in_the_order_in_which_it_is_heard() {
    let theme = Ambient::of_tracks(["", "loop", "", "in", "out"]);
    let page = page_of(&sources([Resource::osbd("theme.amb", theme)]), "");
    let tracks = ["in sound, played first", "base track 1", "out sound, played last"];
    for (card, track) in chains(&page)[0][2..].iter().zip(tracks) {
        assert!(card.starts_with(&format!("group · {track}")), "{card}");
    }
}

#[test]
fn the_one_sndd_at_the_wrong_rate_has_the_badge() {
    let fast = Resource::sound("fast.aif", Sound { rate: 44_100, ..Sound::MONO });
    let tree = sources([group("g", &["fine.aif", "fast.aif"]), mono("fine.aif"), fast]);
    let cards = &chains(&page_of(&tree, "--standalone"))[0];
    assert!(cards[2].ends_with("SNDDfine.aif"), "{cards:?}");
    assert!(cards[3].ends_with("SNDDfast.aif sample-rate"), "{cards:?}");
}

#[test]
fn a_file_that_is_cut_short_is_marked_and_a_refused_one_has_its_platform() {
    let mut wav = LOOP.wav_of(&[0, 9, 0, 0].repeat(2000)).bytes;
    wav.truncate(4000);
    let page = page_of(&Tree::default().with_file("SNDDcut.aif.wav", wav), "");
    assert!(between(&page, "<details", "</details>")[0].contains("The file is cut short here"));
    assert!(page_of_sample("verdicts/wav-of-24-bits/mod").contains("<b>Windows</b>"));
}

#[test]
fn a_cycle_of_alternates_ends() {
    let page = page_of(&game([alternating("a", 1, "b"), alternating("b", 1, "a")]), "");
    assert_eq!(chains(&page)[0].last().unwrap(), "impulse · alternate OSBDb.imp");
}

#[test]
fn the_samples_are_the_files_own() {
    let sound = Sound { channels: 2, ..LOOP }.playing(Signal::TONE, 60);
    let page = page_of(&sources([Resource::sound("hum.aif", sound)]), "");
    assert_eq!(embedded(&page), [sound.samples(Windows).bytes]);
    assert!(page.contains("data-channels=\"2\" data-rate=\"22050\""));
}

#[test]
fn only_a_sound_that_follows_itself_loops() {
    let loops = |page: String| page.contains(" data-loops>");
    assert!(loops(page_of_sample("listening/clean-loop/mod")));
    assert!(!loops(page_of_sample("listening/padding-is-harmless-when-played-once/mod")));
    let music = [ambient("m", "m"), group("m", &["a.aif", "b.aif"]), mono("a.aif"), mono("b.aif")];
    assert!(!loops(page_of(&sources(music), "")));
}

#[test]
fn no_audio_of_the_base_or_of_a_level_is_embedded() {
    let own = LOOP.playing(Signal::TONE, 6);
    let the_mod = [group("both", &["beep.aif", "own.aif"]), Resource::sound("own.aif", own)];
    let stock = game([impulse("bang", "beep"), group("broken", &["beep.aif", "gone.aif"])]);
    let folder = Folder::empty().with("game", &stock).with("mod", &sources(the_mod));
    let page = folder.run("mod --base game --format html").stdout;
    assert!(chains(&page)[0][2].contains("SNDDbeep.aif From the base"), "{:?}", chains(&page));
    assert_eq!(embedded(&page), [own.samples(Windows).bytes]);

    for args in ["game", "game --audio", "game/level0_Final.dat"] {
        let page = folder.run(&format!("{args} --format html")).stdout;
        assert!(page.contains("SNDDbeep.aif"), "{args}");
        assert!(embedded(&page).is_empty() && !page.contains("<symbol"), "{args}");
    }
}

#[test]
fn a_copy_of_a_stock_sound_is_not_embedded_under_any_name() {
    let [stock, own] = [900, 1200].map(|amplitude| LOOP.playing(Signal::Tone { amplitude }, 6));
    let copies = [("line.aif", stock), ("renamed.aif", stock), ("own.aif", own)];
    let the_mod = sources(copies.map(|(name, audio)| Resource::sound(name, audio)));
    let folder = Folder::empty()
        .with("game", &game([Resource::sound("line.aif", stock)]))
        .with("mod", &the_mod);
    folder.run("index game -o index.json");
    for base in ["game", "index.json"] {
        let page = folder.run(&format!("mod --base {base} --format html")).stdout;
        assert!(page.contains("SNDDrenamed.aif"));
        assert_eq!(embedded(&page), [own.samples(Windows).bytes], "{base}");
    }
}

#[test]
fn a_level_in_a_package_or_under_another_name_is_not_embedded() {
    for (stem, path) in [
        ("80100Horn/oni/common/level1_Final", "80100Horn"),
        ("backup/level1_Final - Copy", "backup"),
        ("old", "old.dat"),
    ] {
        let level = Tree::of_levels([Level::new(1, [mono("stock.aif")])]);
        let folder = Folder::of(&level.renamed(|file| file.replace("level1_Final", stem)));
        let page = folder.run(&format!("{path} -W unused-sound --standalone --format html")).stdout;
        assert!(page.contains("SNDDstock.aif"), "{stem}");
        assert!(embedded(&page).is_empty() && !page.contains("<symbol"), "{stem}");
    }
}

#[test]
fn a_plugins_audio_is_the_mods() {
    let own = Resource::sound("own.aif", LOOP.playing(Signal::TONE, 6));
    let tree = game([]).with_level(Level::new(0, [own]).plugin("Mod"));
    assert_eq!(embedded(&page_of(&tree, "--audio")).len(), 1);
    assert!(page_of(&tree, "").contains("Its audio was not decoded"));
}

#[test]
fn the_close_up_of_a_seam_grows_to_hold_its_gap() {
    let close_up_of = |signal| {
        let page = page_of(&sources(looping("hum", LOOP.playing(signal, 12))), "");
        text_of(between(&page, "<figcaption>", "</figcaption>")[0])
    };
    assert_eq!(close_up_of(Signal::CutAtItsPeak), "The last 10 ms The first 10 ms");
    // 700 frames are 32 ms, which it shows twice over.
    assert_eq!(close_up_of(Signal::Padded { frames: 700 }), "The last 74 ms The first 74 ms");
}

#[test]
fn each_audio_fault_is_marked_on_the_waveform() {
    for (sample, options, legend) in [
        ("loop-padded-by-the-encoder", "", "Silence where the loop joins"),
        ("loop-cut-in-mid-cycle", "", "A jump where the loop joins"),
        ("clipped", "-W clipped-audio", "Clipped"),
        ("exported-from-a-muted-track", "", "Only silence"),
        ("damaged-block", "", "Cannot be decoded from"),
        ("mac-version-is-an-older-take", "", "On Windows it ends at"),
        ("replacement-far-louder", "--base listening/replacement-far-louder/game", "dB against"),
    ] {
        let page = page_of_sample(&format!("listening/{sample}/mod {options}"));
        let entry = between(&page, "<details", "</details>")[0];
        assert!(between(entry, "class=\"legend", "</span>")[0].contains(legend), "{sample}");
        assert!(entry.contains("<g class=\"band "), "{sample}");
    }
    assert!(!page_of_sample("listening/clean-loop/mod").contains("<g class=\"band "));
}

#[test]
fn a_wrong_duration_is_marked_from_the_stored_end_to_the_true_one() {
    let line = Sound { duration: 15, ..LOOP.playing(Signal::TONE, 60) };
    let script = "func void main(void) {\nsound_dialog_play line\n}\n";
    let tree = singles(looping("line", line)).with_file("IGMD/global/main.bsl", script);
    assert!(page_of(&tree, "").contains("<rect x=\"25%\" width=\"75%\""));
}

#[test]
fn audio_with_findings_comes_first_in_the_budget() {
    // Five minutes of mono are 12.6 MiB, so only one of the two fits.
    let long = Sound { size: 5 * 60 * 44_100, ..LOOP };
    let faulty = long.wav_of(&vec![0; long.size as usize]).bytes;
    let fine = long.wav_of(&[0, 9, 0, 0].repeat(long.size as usize / 4)).bytes;
    let tree = sources([group("g", &["fine.aif", "silent.aif", "small.aif"]), mono("small.aif")])
        .with_file("SNDDfine.aif.wav", fine)
        .with_file("SNDDsilent.aif.wav", faulty);
    let page = page_of(&tree, "--standalone");
    let notes = text_of(between(&page, "<header", "</header>")[0]);
    assert!(notes.contains("Left out of this page. The audio of 1 SNDD: SNDDfine.aif."), "{notes}");
    assert_eq!(page.matches("<symbol").count(), 3);
    assert_eq!(page.matches("<script type=\"text/plain\"").count(), 2);
}

#[test]
fn findings_and_chains_past_the_limits_are_counted() {
    let groups = (0..700).map(|number| group(&format!("g{number}"), &[""; 30]));
    let page = page_of(&Tree::of_levels([Level::new(0, groups)]), "");
    let notes = text_of(between(&page, "<header", "</header>")[0]);
    let findings = 700 * 30 - page.matches("<details class").count();
    assert!(notes.contains(&format!("this page. {findings} findings like those")), "{notes}");
    let sounds = 700 - chains(&page).len();
    assert!(notes.contains(&format!("this page. The chains of {sounds} sounds.")), "{notes}");
}

#[test]
fn a_broken_link_is_drawn_however_late_in_its_group() {
    let mut sounds = vec!["beep.aif"; 40];
    sounds.push("gone.aif");
    let cards = &chains(&page_of(&game([group("g", &sounds)]), ""))[0];
    assert!(cards[cards.len() - 2].ends_with("gone.aif Missing missing-sound"));
    assert_eq!(cards[cards.len() - 1], "9 more, not drawn");
}

#[test]
fn names_stay_text() {
    let name = "</script><img src=\"x'&\u{202E}\n";
    let page = page_of(&game([group(name, &[name])]), "");
    assert!(!page.contains("<img") && !page.contains('\u{202E}'));
    assert_eq!(chains(&page)[0][1], "group OSBD</script><img src=\"x'&\\u{202e}\\n.grp");
}

#[test]
fn a_file_gets_the_same_page_and_the_terminal_the_verdict() {
    let folder = Folder::of(&sources([group("bell", &["Bell.aif"]), mono("bell.aif")]));
    for _ in ["a new file", "an earlier page"] {
        let run = folder.run(". --format html -o report.html");
        assert_eq!(run.code, 1);
        assert!(run.stdout.contains("Failed: 1 error, 0 warnings.\nWrote report.html."));
        assert_eq!(folder.read("report.html"), folder.run(". --format html").stdout);
    }
}

#[test]
fn only_an_earlier_page_is_replaced() {
    let folder = Folder::of(&sources(beep()));
    folder.write("index.html", "<!doctype html>My mod");
    folder.run(". --format html -o index.html").assert_refused("it is not an osbd-lint report");
    assert_eq!(folder.read("index.html"), "<!doctype html>My mod");
    folder.run(". --format html -o new.xml").assert_refused("a name for game data");
    folder.run(". --format html -o .git").assert_refused("it is a folder");
    folder.run(". --format html -o nowhere/report.html").assert_refused("cannot write");
    folder.run(". -o report.html").assert_refused("`-o` is for `--format html`");
}

#[test]
fn no_folder_above_the_mod_is_in_the_page() {
    let fast = Resource::sound("fast.aif", Sound { rate: 48_000, ..Sound::MONO });
    let own = sources([
        impulse("a", "absent"),
        group("g", &["fast.aif", "bell.aif"]),
        fast,
        mono("bell"),
    ])
    .with_file("noimport/OSBDx.imp.xml", "")
    .with_file("osbd-lint.toml", "");
    let package =
        Tree::default().with_oni("oni/common/level0_Final", &impulse("b", "gone"), Windows);
    for options in ["--base @/Oni/game --fix", "--write-baseline @/known.json", "@/80100Horn/oni"] {
        for (from, home) in
            [("", None), ("", Some("private/alice")), ("private/alice/mod", Some("../../alice"))]
        {
            let folder = Folder::empty()
                .with("private/alice/mod", &own)
                .with("private/alice/80100Horn", &package)
                .with("private/alice/Oni/game", &game([]));
            let absolute = folder.path("private/alice");
            let home = home.unwrap_or(absolute.to_str().unwrap());
            let args = format!("@/mod {options} --format html").replace('@', home);
            let page = Run::of(&mut command_in(&folder.path(from), &args)).stdout;
            assert!(page.contains("mod/noimport"), "{args}");
            for name in ["private", "alice", "Oni/", ".tmp"] {
                assert!(!page.contains(name), "`{name}` is in the page of {args}");
            }
        }
    }
}

#[test]
fn a_report_that_was_changed_since_is_kept() {
    let folder = Folder::of(&sources(beep()));
    let page = folder.run(". --format html").stdout;
    let (unmarked, _) = page.rsplit_once("<!--").unwrap();
    for changed in [page.replace("<h1>", "<h2>"), format!("{page}My notes"), unmarked.to_owned()] {
        folder.write("report.html", &changed);
        folder.run(". --format html -o report.html").assert_refused("it may be your own work");
        assert_eq!(folder.read("report.html"), changed);
    }
    folder.write("report.html", &page);
    assert_eq!(folder.run(". --format html -o report.html").code, 0);
}
