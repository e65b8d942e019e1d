//! The rules on what the installer makes of a package.

use super::rule;
use crate::support::*;

/// A package with the impulse `kick`, which plays the stock group `beep`.
fn kick_in(folder: &str) -> Tree {
    let mut tree = Tree::default();
    tree.add_oni(folder, &impulse("kick", "beep"), Windows);
    tree
}

fn kick() -> Tree {
    kick_in("80100Kick/oni/common/level0_Final/")
}

#[test]
fn not_installed() {
    rule("not-installed")
        .on_base(game([]))
        .fires_on(kick_in("80100Kick/oni/comon/level0_Final/"))
        .but_not_on(kick_in("80100Kick/oni/Common/level0_final/sounds/"));
}

#[test]
fn bad_package() {
    rule("bad-package")
        .on_base(game([]))
        .fires_on(kick().with_file("80100Kick/Mod_Info.cfg", "HasBSL -> Add-on"))
        .but_not_on(kick().with_file("80100Kick/Mod_Info.cfg", "hasbsl->addon"));
}

#[test]
fn incompatible_packages() {
    let beside_other = |info: &str| {
        kick().with_file("80100Kick/Mod_Info.cfg", info).with_file("70000Other/Mod_Info.cfg", "")
    };
    rule("incompatible-packages")
        .on_base(game([]))
        .fires_on(beside_other("IncompatibleWith -> 60000, 70000"))
        .but_not_on(beside_other("IncompatibleWith -> 60000, 70001"));
}

#[test]
fn stale_package() {
    let with_source = |priority| {
        let source = Resource::osbd("kick.imp", Impulse { priority, ..Impulse::of("beep") });
        let mut tree = kick();
        tree.add_source("src/", &source, Windows);
        tree
    };
    rule("stale-package")
        .on_base(game([]))
        .fires_on(with_source(2))
        .at("OSBDkick.imp priority")
        .but_not_on(with_source(1));
}
