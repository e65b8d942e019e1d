//! Patches to doors, characters and the other resources of which only the sounds are known.

use crate::support::*;

/// Each sound that its referrers play is missing, which is the game's own fault.
fn game_of_every_kind() -> Tree {
    Tree::read(&repository("corpus/samples/referrers/windows")).unwrap()
}

fn package(level: u8, target: &str, directives: &str) -> Tree {
    let path = format!("80100Mod/patches/common/level{level}_Final/{target}.oni-patch");
    Tree::default().with_file(&path, format!("@XML_TOOLS Version \"2.0\"\n{directives}\n"))
}

fn set(filter: &str, value: &str) -> String {
    format!("@COMMAND Options \"--replace-all-values {filter} -n {value}\"")
}

fn remove(name: &str) -> String {
    format!("@REMOVE_NODES ElementName \"{name}\"\n")
}

fn add(parent: &str, elements: &str) -> String {
    format!("@ADD_INSIDE_NODES ElementName \"{parent}\"\n<xml>\n{elements}\n</xml>\n")
}

/// Returns the findings on a game, which must be those on its index.
#[track_caller]
fn findings(game: &Tree, package: &Tree) -> Vec<String> {
    let folder = Folder::of(package).with("game", game);
    folder.run("index game -o index.json");
    let on = |base| folder.lint(&format!("80100Mod --base {base}")).list("rule line field target");
    assert_eq!(on("game"), on("index.json"));
    on("game")
}

fn on_every_kind(target: &str, directives: &str) -> Vec<String> {
    findings(&game_of_every_kind(), &package(0, target, directives))
}

#[test]
fn a_misspelt_sound_is_reported_at_the_patchs_line() {
    for (target, filter, field) in [
        ("DOORref_door", "-e CloseSound", "CloseSound"),
        ("DOORref-", "-x /Oni/DOOR[@id=''0'']/OpenSound", "OpenSound"),
        ("TRIGref_trigger", "-e TriggerSound --parent-element-name TRIG", "TriggerSound"),
        ("TURRref_turret", "-x //ActiveSound/text()", "ActiveSound"),
        ("ONWCref_weapon", "-e EmptyWeaponSound", "EmptyWeaponSound"),
        ("ONCCref_character", "-x //SoundConstants/Super4Sound", "Super4Sound"),
        ("ONGSgame_settings", "-x //Sounds/String[16]", "autosave"),
        ("ONGSgame_settings", "-x //String[.=''ref_ongs_20_amb'']", "shield"),
    ] {
        let directives = format!("{}\n{}", set("-e Health", "5"), set(filter, "stpe"));
        assert_eq!(
            on_every_kind(target, &directives),
            [format!("unknown-sound 3 {field} stpe")],
            "{filter}"
        );
    }
}

#[test]
fn a_sound_may_be_removed_and_added_back_only_in_its_place() {
    let door = |directives: &[String]| on_every_kind("DOORref_door", &directives.concat());
    assert_eq!(
        door(&[remove("CloseSound"), add("DOOR", "<CloseSound>stpe</CloseSound>")]),
        ["unknown-sound 5 CloseSound stpe"]
    );
    let moved = door(&[remove("OpenSound"), add("DOOR", "<OpenSound>stpe</OpenSound>")]);
    assert!(
        matches!(&moved[..], [finding] if finding.starts_with("misplaced-element")),
        "{moved:?}"
    );
    assert_eq!(door(&[remove("AISoundDistance")]), ["bad-patch 2 import"]);
    assert_eq!(door(&[set("-e CloseSound", &"x".repeat(33))]), ["bad-patch 2 import"]);
    assert_eq!(door(&[set("-e CloseSund", "stpe")]), ["idle-patch 2"]);
}

#[test]
fn a_patch_that_leaves_the_sounds_alone_needs_no_base() {
    for (target, directives) in [
        ("DOORref_door", set("-e AISoundDistance", "50")),
        ("ONCCref_character", set("-x //ONCC[Health>5]/Health", "500")),
        ("ONCCref_character", "@REMOVE_NODES XPathExpression \"/Oni/ONCP//Particles\"".into()),
        ("ONCCref_character", add("Particles", "<ONCPParticle />")),
        ("ONGSgame_settings", set("-x //PowerupModels/String[1]", "box")),
        ("TRAMref_anim", set("-e Start --parent-element-name Atomic", "1")),
        ("TRAMref_anim", remove("Attacks") + &add("Animation", "<Attacks />")),
        ("BINA3RAPref_particle", set("-e Lifetime", "2")),
    ] {
        assert_eq!(on_every_kind(target, &directives), NOTHING, "{directives}");
        assert_eq!(lint(&package(0, target, &directives)).rules(), NOTHING, "{directives}");
    }
}

#[test]
fn an_effect_that_cannot_be_told_stays_unchecked() {
    for (target, directives) in [
        ("DOORref_door", set("-x //DOOR[AISoundDistance>5]/OpenSound", "a")),
        ("DOORref_door", set("-x //CloseSound/preceding-sibling::*[1]", "a")),
        ("DOORref_door", "@CUSTOM_CODE\n<code>\n</code>".into()),
        ("TRAMref_anim", add("Sounds", "<Sound><Name>a</Name><Start>1</Start></Sound>")),
        ("TRAMref_anim", set("-e Start", "9")),
        ("BINACJBOSound", set("-e Class", "a")),
        ("ONLVref_level", set("-e Name", "lab")),
    ] {
        let found = on_every_kind(target, &directives);
        assert!(
            matches!(&found[..], [finding] if finding.starts_with("unchecked-patch")),
            "{directives}: {found:?}"
        );
    }
    assert_eq!(
        lint(&package(0, "DOORgate", &set("-e OpenSound", "a"))).rules(),
        ["unchecked-patch"]
    );
}

#[test]
fn the_target_is_found_in_its_level_even_if_it_plays_nothing() {
    let game = Tree::of_levels([level0([impulse("step", "beep")]), Level::new(3, [door("")])]);
    let given = |level, target, sound| {
        findings(&game, &package(level, target, &set("-e OpenSound", sound)))
    };
    for level in [0, 3] {
        assert_eq!(given(level, "DOORgate", "step"), NOTHING);
        assert_eq!(given(level, "DOORgate", "stpe"), ["unknown-sound 2 OpenSound stpe"]);
    }
    assert_eq!(given(4, "DOORgate", "step"), ["bad-patch 1 target"]);
    assert_eq!(given(0, "DOORgait", "step"), ["bad-patch 1 target"]);
}

#[test]
fn an_old_index_cannot_tell_whether_a_silent_door_exists() {
    let index = std::fs::read(repository("corpus/stored-v2/plays/oni-index.json")).unwrap();
    let lint_patch_of = |target| {
        let files = package(0, target, &set("-e OpenSound", "stpe"));
        Folder::of(&files).write("index.json", &index).lint("80100Mod --base index.json")
    };
    let known = lint_patch_of("DOORref_door");
    assert_eq!(known.list("rule line"), ["unknown-sound 2"]);
    assert!(!known.has_note("version 1 or 2"));
    let unknown = lint_patch_of("DOORsilent");
    assert_eq!(unknown.rules(), ["unchecked-patch"]);
    assert!(unknown.has_note("an index of version 1 or 2 lacks"));
}
