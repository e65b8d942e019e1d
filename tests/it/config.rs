//! `osbd-lint.toml`.

use crate::support::*;

fn repository_with(config: &str) -> Folder {
    let folder = Folder::empty()
        .with(
            "sounds/new",
            &sources([impulse("a", "absent"), impulse("b", "absent"), group("g", &[])]),
        )
        .with("game", &game([]));
    folder.write("osbd-lint.toml", config);
    folder
}

const CONFIG: &str = "version = 1\npaths = ['sounds\\new']\nbase = \"game\"\n\n[rules]\nempty-group = \"error\"\n\n\
    [[ignore]]\nrule = \"missing-group\"\nresources = [\"OSBDa.imp\", \"OSBDgone.imp\"]\nreason = \"Another mod has it\"\n";

#[test]
fn the_config_sets_paths_base_levels_and_ignores() {
    let expected = ["error missing-group OSBDb.imp", "error empty-group OSBDg.grp"];
    for config in [CONFIG.to_owned(), format!("\u{FEFF}{}", CONFIG.replace('\n', "\r\n"))] {
        let report = repository_with(&config).lint("");
        assert_eq!(report.list("severity rule resource"), expected);
        assert!(
            report.has_note("`OSBDgone.imp` matches nothing") && report.summary("ignored") == 1
        );
    }
    let folder = repository_with(CONFIG);
    let from_below =
        Report(Run::of(&mut command_in(&folder.path("sounds"), "--format json")).json());
    assert_eq!(from_below.list("severity rule resource"), expected);
}

#[test]
fn the_command_line_overrides_the_config() {
    let folder = repository_with(CONFIG);
    assert_eq!(
        folder.lint("-A missing-group -W empty-group").list("severity rule"),
        ["warning empty-group"]
    );
    assert_eq!(folder.lint("sounds/new/OSBDg.grp.xml").rules(), ["empty-group"]);
    assert!(!folder.lint("--standalone").has_note("The base is"));
    folder.write("other.toml", "deny-warnings = true\n[rules]\nempty-group = \"off\"");
    let report = folder.lint("sounds --config other.toml");
    assert!(report.rules() == ["unresolved-link"; 2] && report.summary("passed") == false);
}

#[test]
fn a_mods_own_config_is_found_from_outside() {
    let tree = changed(sources([group("g", &[])]), |tree| {
        tree.add("osbd-lint.toml", "[rules]\nempty-group = \"deny\"")
    });
    assert_eq!(Folder::empty().with("mod", &tree).lint("mod").list("severity"), ["error"]);
}

#[test]
fn mistakes_are_refused_with_their_line_and_a_suggestion() {
    let mistakes = [
        "\npath = [\"sounds\"]",
        "deny_warnings = true",
        "[rules]\nmising-group = \"off\"",
        "[rules]\nno-group = \"eror\"",
        "platform = \"Windows\"",
        "paths = \"sounds\"",
        "base = \"C:\\Games\\Oni\"",
        "base = \"game\"\nstandalone = true",
        "[[ignore]]\nrule = \"no-group\"\nresources = [\"OSBDa.imp\"]",
        "[[ignore]]\nrule = \"no-group\"\nresources = [\"OSBDa.imp\"]\nreason = \" \"",
        "[[ignore]]\nrule = \"no-group\"\nresources = []\nreason = \"x\"",
        "[[ignore]]\nrule = \"no-group\"\nresource = \"OSBDa.imp\"",
        "version = 3\nnew-key = 1",
        "version = 1\nstandalone\u{A0}= true",
        "base = “game”",
        "colour = true",
        "standalone = \"true\"",
        "version = -1",
        "base = [\n  'game',\n  2,\n]",
        "[ignore]\nrule = \"no-group\"",
        "[[ignore]]\nreason = \"x\"",
    ];
    let said = mistakes.map(|config| {
        let run = repository_with(config).run("sounds");
        run.assert_refused("osbd-lint.toml");
        format!("{config}\n{}", run.stderr)
    });
    snapshot("config-mistakes", &said.join("\n"));
    Folder::empty().run(". --config absent.toml").assert_refused("cannot read `absent.toml`");
}

#[test]
fn a_config_may_fill_its_limit_but_not_pass_it() {
    let mut config = "#".repeat(osbd_lint::harness::limits::CONFIG_BYTES as usize);
    assert_eq!(repository_with(&config).run("game").code, 0);
    config.push('#');
    repository_with(&config).run("game").assert_refused("limit of 1 MiB");
}
