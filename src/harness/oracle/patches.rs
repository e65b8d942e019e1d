//! Generates patches with known results.
//!
//! Each edit is made twice: as a directive in a patch's text, and directly on the group that the
//! patch is for. The linter must arrive at that group, and find exactly the faults planted.

use super::answer::{Case, Planted};
use super::dice::Dice;
use super::encoding::Encoding;
use super::world::Stored;
use super::{valid, verdict};
use crate::harness::fixture::{Blob, Body, Edition, Group, Permutation, Record, Tree};

type Editor = fn(&mut Group, &mut Dice<'_>) -> String;

/// Each changes the group and keeps it valid, and returns a directive that does the same.
const EDITORS: [Editor; 5] =
    [set_weight, raise_weights, toggle_flag, add_permutation, remove_or_add];

/// Generates up to three packages that patch one group of a valid game.
pub fn generate(dice: &mut Dice<'_>) -> Case {
    let world = valid::world(dice);
    let groups =
        world.resources.iter().filter_map(|Stored { resource, .. }| match &resource.body {
            Body::Osbd(Record::Group(group), _) => Some((resource.name.clone(), group.clone())),
            _ => None,
        });
    let (name, mut group) = dice.pick(&groups.collect::<Vec<_>>());
    let mut tree = Tree::default();
    let mut planted = Vec::new();
    let last = dice.roll(0..=2);
    for number in 0..=last {
        let mut text = Blob::default();
        text.line("@XML_TOOLS Version \"2.0\"");
        for _ in 0..dice.roll(1..=3) {
            text.line(&dice.pick(&EDITORS)(&mut group, dice));
        }
        if dice.one_in(3) {
            let idle = [" @REMOVE_NODES ElementName \"Min\"", "@COMMAND Options \"-i -e None\""];
            text.put("idle", dice.pick(&idle).as_bytes()).line("");
            planted.push(Planted::warning("idle-patch", format!("patch{number} idle")));
        }
        if number == last {
            let errors = plant_errors(&mut text, &mut group, dice);
            planted.extend(
                errors
                    .into_iter()
                    .map(|rule| Planted::error(rule, format!("patch{number} {rule}"))),
            );
        }
        let path = format!("8010{number}Patch/patches/common/level0_Final/{name}.oni-patch");
        tree.add_blob(&path, &format!("patch{number} "), text);
    }
    let game = Encoding::Packed(dice.pick(&[Edition::Windows, Edition::Mac])).write(&world);
    let case = Case::new(tree, &planted).on(game);
    verdict::assert_patched(&case, &name, group.into());
    case
}

/// Returns the rules that must fire. Each has a mark of its name.
fn plant_errors(text: &mut Blob, group: &mut Group, dice: &mut Dice<'_>) -> Vec<&'static str> {
    let mut rules = Vec::new();
    if dice.one_in(2) {
        group.permutations[0].sound = b"gone.aif".into();
        text.put("", b"@COMMAND Options \"--replace-all-values -x //Permutation[1]/Sound -n ");
        text.put("missing-sound", b"gone.aif").line("\"");
        rules.push("missing-sound");
    }
    if dice.one_in(2) {
        let failing = ["@REMOVE_NODES ElementName \"None\"", "@COMMAND Options \"-e Weight\""];
        text.put("bad-patch", dice.pick(&failing).as_bytes()).line("");
        text.line(&raise_weights(&mut group.clone(), dice));
        rules.push("bad-patch");
    }
    rules
}

fn set_weight(group: &mut Group, dice: &mut Dice<'_>) -> String {
    let index = dice.index(group.permutations.len());
    let weight = &mut group.permutations[index].weight;
    *weight += dice.roll(1..=9);
    let value = dice.pick(&["-n ", "-n", "--new-val ", "--new-val="]);
    let xpath = format!("//Permutation[{}]/Weight{}", index + 1, dice.pick(&["", "/text()"]));
    format!("@COMMAND Options \"--replace-all-values -x {xpath} {value}{weight}\"")
}

fn raise_weights(group: &mut Group, dice: &mut Dice<'_>) -> String {
    let raise = dice.roll(1..=9);
    for permutation in &mut group.permutations {
        permutation.weight += raise;
    }
    format!("@COMMAND Options \"-ue Weight --parent-element-name Permutation -d -{raise}\"")
}

fn toggle_flag(group: &mut Group, _: &mut Dice<'_>) -> String {
    group.prevent_repeats = !group.prevent_repeats;
    let operation = if group.prevent_repeats { "--add-values -n" } else { "--remove-values -c" };
    format!("@COMMAND Options \"-e Flags {operation} 'PreventRepeat'\"")
}

fn add_permutation(group: &mut Group, dice: &mut Dice<'_>) -> String {
    // A last weight of 1 is never drawn.
    let added = Permutation { weight: dice.roll(2..=99), ..dice.pick(&group.permutations) };
    let range = |[min, max]: [f32; 2]| format!("<Min>{min}</Min><Max>{max}</Max>");
    let directive = format!(
        "@ADD_INSIDE_NODES ElementName \"Permutations\"\n<xml>\n<Permutation>\n\
         <Weight>{}</Weight><Volume>{}</Volume><Pitch>{}</Pitch><Sound>{}</Sound>\n\
         </Permutation>\n</xml>",
        added.weight,
        range(added.volume),
        range(added.pitch),
        String::from_utf8_lossy(&added.sound),
    );
    group.permutations.push(added);
    directive
}

/// A group keeps at least one permutation.
fn remove_or_add(group: &mut Group, dice: &mut Dice<'_>) -> String {
    if group.permutations.len() == 1 {
        return add_permutation(group, dice);
    }
    let index = dice.index(group.permutations.len());
    group.permutations.remove(index);
    format!("@REMOVE_NODES XPathExpression \"/Oni/SoundGroup/Permutations/*[{}]\"", index + 1)
}
