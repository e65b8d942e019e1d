//! Tells what a directive means for a referrer, of which we know the sounds and nothing else.

use super::{Action, Directive, Patch};
use crate::formats::referrers::ReferrerKind;
use crate::formats::xml::records;
use crate::formats::xml::schema::Shape;

/// Says whether a directive may change the sounds of a referrer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bearing {
    None,
    /// What it does follows from the sounds' names and the order of the fields.
    Known,
    Unknown,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Sound,
    /// A sound lies within it.
    Section,
    /// It shares its section with a sound, or with another section.
    Neighbour,
}

struct Node {
    parent: &'static str,
    name: &'static str,
    role: Role,
}

/// Holds the elements of a kind of referrer that lead to its sounds, and their neighbours.
pub struct Outline {
    kind: ReferrerKind,
    nodes: Vec<Node>,
}

/// Holds the names on the way to the elements that a filter picks.
pub(super) struct Steps<'a> {
    pub name: &'a str,
    pub parent: Option<&'a str>,
    /// Holds every name that must be met above the element.
    pub above: Vec<&'a str>,
    /// Says whether it also asks about values that may be unknown to us.
    pub has_conditions: bool,
}

impl Outline {
    pub fn of(kind: ReferrerKind) -> Self {
        let mut outline = Self { kind, nodes: Vec::new() };
        outline.add("Oni", kind.element(), records::of(kind));
        outline
    }

    fn add(&mut self, parent: &'static str, name: &'static str, shape: &'static Shape) {
        let role = match shape {
            Shape::Sound(_) => Role::Sound,
            _ if shape.holds_sound() => Role::Section,
            _ => Role::Neighbour,
        };
        self.nodes.push(Node { parent, name, role });
        if role == Role::Section {
            shape.slots().into_iter().for_each(|slot| self.add(name, slot.name, slot.shape));
        }
    }

    /// Returns whether every directive plainly leaves the sounds alone.
    pub fn is_left_alone_by(&self, patch: &Patch) -> bool {
        patch.directives.iter().all(|directive| self.bearing(directive) == Bearing::None)
    }

    pub(super) fn bearing(&self, directive: &Directive) -> Bearing {
        let (Action::Add(filter, _) | Action::Remove(filter) | Action::Command(filter, _)) =
            &directive.action
        else {
            return Bearing::Unknown;
        };
        let Some(steps) = filter.steps() else { return Bearing::Unknown };
        let is_in_outline =
            |name: &&str| *name == "Oni" || self.nodes.iter().any(|node| node.name == *name);
        let mut matches = self.nodes.iter().filter(|node| {
            node.name == steps.name && steps.parent.is_none_or(|parent| parent == node.parent)
        });
        let is_touched = steps.above.iter().all(is_in_outline)
            && matches.any(|node| self.matters(node, &directive.action));
        match (is_touched, self.kind.has_fixed_sounds() && !steps.has_conditions) {
            (true, true) => Bearing::Known,
            (true, false) => Bearing::Unknown,
            // It matches nothing, which carrying it out will show.
            (false, true) if self.is_meant_for_sound(steps.name) => Bearing::Known,
            (false, _) => Bearing::None,
        }
    }

    /// Returns whether an action on this element may change a sound, or move it to another field.
    fn matters(&self, node: &Node, action: &Action) -> bool {
        let is_read_by_position = self.kind.has_fixed_sounds();
        match (action, node.role) {
            (_, Role::Sound) | (Action::Remove(_), Role::Section) => true,
            (Action::Add(_, block), Role::Section) if !is_read_by_position => {
                block.tree.element_names().any(|name| self.sounds().any(|sound| sound == name))
            }
            (_, Role::Section) | (Action::Remove(_), Role::Neighbour) if is_read_by_position => {
                true
            }
            // The frame of an animation's sound decides whether it plays.
            _ => self.kind == ReferrerKind::Animation && node.parent == "Sound",
        }
    }

    /// Returns whether a name is that of a field such as `OpenSound`, or a misspelling of one.
    fn is_meant_for_sound(&self, name: &str) -> bool {
        let is_near = |sound: &str| {
            name.len().abs_diff(sound.len()) <= 2
                && strsim::osa_distance(&sound.to_lowercase(), &name.to_lowercase()) <= 2
        };
        self.sounds().any(|sound| sound.ends_with("Sound") && is_near(sound))
    }

    fn sounds(&self) -> impl Iterator<Item = &'static str> {
        self.nodes.iter().filter(|node| node.role == Role::Sound).map(|node| node.name)
    }
}

impl<'a> Steps<'a> {
    /// Reads an XPath that only steps down and ends in a name, such as `/Oni/DOOR[1]/OpenSound`.
    pub fn of_xpath(text: &'a str) -> Option<Self> {
        let mut names = Vec::new();
        let mut has_conditions = false;
        let mut rest = text.trim().trim_end_matches("/text()");
        while !rest.is_empty() {
            let (name, mut after) = rest.split_at(rest.find(['/', '[']).unwrap_or(rest.len()));
            while let Some(predicate) = after.strip_prefix('[') {
                let (condition, next) =
                    predicate.split_once(']').filter(|(condition, _)| !condition.contains('['))?;
                has_conditions |= !is_plain_condition(
                    condition,
                    next.is_empty() && (name == "String" || name.ends_with("Sound")),
                );
                after = next;
            }
            let is_name = name.chars().all(|symbol| symbol.is_alphanumeric() || symbol == '_');
            names.push((is_name || name == "*").then_some(name)?);
            rest = if after.is_empty() { after } else { after.strip_prefix('/')? };
        }
        let is_name = |name: &&str| !matches!(*name, "" | "*");
        let name = names.pop().filter(is_name)?;
        let parent = names.last().copied().filter(is_name);
        names.retain(is_name);
        Some(Self { name, parent, above: names, has_conditions })
    }
}

/// Returns whether a predicate asks only for a position, an instance's id, or a sound's name.
fn is_plain_condition(condition: &str, is_on_sound: bool) -> bool {
    match condition.split_once('=').map(|(left, right)| (left.trim(), right.trim())) {
        None => condition == "last()" || condition.trim().parse::<u32>().is_ok(),
        Some((left, right)) => {
            let is_literal = right
                .trim_matches('\'')
                .chars()
                .all(|symbol| symbol.is_alphanumeric() || symbol == '_');
            is_literal && (left == "@id" || is_on_sound && matches!(left, "." | "text()"))
        }
    }
}
