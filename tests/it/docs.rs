//! What the docs show is what the product does.

use std::fs;

use crate::support::*;

fn read(path: &str) -> String {
    fs::read_to_string(repository(path)).unwrap().replace("\r\n", "\n")
}

/// The fenced blocks of one language, without their indentation.
fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = read(page);
    let opening = format!("```{language}\n");
    let fenced = text.split(&opening).skip(1).map(|rest| rest.split("```").next().unwrap());
    fenced.map(|block| textwrap::dedent(block.trim_end_matches(' '))).collect()
}

fn example_mod() -> Folder {
    Folder::of(&Tree::read(&repository("corpus/example-mod")).unwrap())
}

#[test]
fn the_readme_shows_a_real_diagnostic() {
    let sample = repository("corpus/samples/fixes/near-misses/before");
    let run = Run::of(&mut command_in(&sample, ". --standalone"));
    assert!(run.stdout.contains(&blocks("README.md", "text")[0]), "{}", run.stdout);
}

#[test]
fn the_example_mod_is_what_the_page_makes() {
    let folder = example_mod();
    assert_eq!(blocks("docs/mod-ci.md", "yaml")[0], folder.read(".github/workflows/sounds.yml"));

    let sounds = Tree::read(&folder.path("sounds")).unwrap();
    let fresh = Folder::empty().with("sounds", &sounds);
    let mut init = command_in(&fresh.path(""), "init --action --base");
    assert_eq!(Run::of(init.arg(repository("corpus/samples/game/windows"))).code, 0);
    let address = env!("CARGO_PKG_REPOSITORY").trim_start_matches("https://github.com/");
    for path in ["osbd-lint.toml", "oni-index.json", ".github/workflows/sounds.yml"] {
        assert_eq!(fresh.read(path).replace(address, "OWNER/osbd-lint"), folder.read(path));
    }
}

#[test]
fn the_example_mod_is_clean_until_a_link_breaks() {
    let folder = example_mod();
    assert_eq!(folder.lint("").rules(), NOTHING);

    let path = "sounds/OSBDstomp.imp.xml";
    folder.write(path, folder.read(path).replace("foot_step", "foot_stop"));
    let run = folder.run("--format github");
    let annotation = blocks("docs/mod-ci.md", "text")[0].trim_end().replace('\n', "%0A");
    assert_eq!(run.code, 1);
    assert!(run.stdout.starts_with(&format!("::error file={path},line=4,")), "{}", run.stdout);
    assert!(run.stdout.contains(&format!("::{annotation}\n")), "{}", run.stdout);

    let before = example_mod();
    let mut diff = command_in(&folder.path(""), "diff --format markdown");
    let summary = Run::of(diff.arg(before.path("")).arg(".")).stdout;
    assert_eq!(summary, blocks("docs/mod-ci.md", "markdown")[0]);
}

#[test]
fn the_documented_build_table_builds() {
    let folder = example_mod();
    folder.write("osbd-lint.toml", &blocks("docs/build.md", "toml")[0]);
    assert_eq!(folder.lint("build").summary("build")["output"], "80100MyDub.zip");
    assert_eq!(folder.lint("80100MyDub.zip").rules(), NOTHING);
}

#[test]
fn the_documented_config_and_baseline_open() {
    let folder = example_mod();
    folder.write("osbd-lint.toml", &blocks("docs/configuration.md", "toml")[0]);
    folder.write("known-faults.json", &blocks("docs/configuration.md", "json")[0]);
    let report = folder.lint("sounds");
    assert_eq!(report.rules(), ["unused-sound", "unused-sound"]);
    assert_eq!(report.summary("stale_baseline")[0]["target"], "sirens");
    assert!(report.has_note("ignore of `missing-group` on `OSBDsiren.amb` matches nothing"));
}

#[test]
fn each_link_leads_to_a_file_and_a_heading() {
    let docs = Tree::read(&repository("docs")).unwrap().files.into_keys();
    let pages = docs.filter(|path| path.ends_with(".md")).map(|path| format!("docs/{path}"));
    let anchor = |heading: &str| {
        let kept =
            heading.chars().filter(|&letter| letter.is_alphanumeric() || " -".contains(letter));
        kept.collect::<String>().trim().to_lowercase().replace(' ', "-")
    };
    let mut links = 0;
    for page in pages.chain(["README.md".into(), "CHANGELOG.md".into()]) {
        for rest in read(&page).split("](").skip(1) {
            let link = rest.split(')').next().unwrap();
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let own = repository(&page);
            let target = if file.is_empty() { own } else { own.with_file_name(file) };
            assert!(target.exists(), "{page} links to {link}");
            let has_heading = || {
                let text = fs::read_to_string(&target).unwrap();
                text.lines().any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            assert!(heading.is_empty() || has_heading(), "{page} links to {link}");
            links += 1;
        }
    }
    assert!(links > 100);
}
