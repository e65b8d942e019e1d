//! What a rule reports: plain data, rendered only at the end.

use crate::formats::{Fault, Name, Span};
use crate::game::Game;
use crate::input::{Flaw, Osbd, Place};

#[derive(Clone, Debug)]
pub struct Related {
    pub place: Place,
    pub label: String,
    /// Whether its bytes say more than its label, and so are worth showing.
    pub has_excerpt: bool,
}

#[derive(Clone, Debug)]
pub struct Finding {
    /// The field at fault.
    pub place: Place,
    /// What that field is.
    pub label: String,
    /// It holds no path or offset that a repack would change, unless those are the fault.
    pub message: String,
    /// What the game will do.
    pub effect: Option<String>,
    /// The likely cause, and the fix.
    pub help: Option<String>,
    pub related: Vec<Related>,
    /// The instance at fault, with its tag.
    pub resource: Option<Name>,
    /// The script at fault, as `folder/file.bsl`.
    pub script: Option<Name>,
    pub field: Option<String>,
    /// The name that a link asks for.
    pub target: Option<Name>,
    /// Findings of one rule with one cause may be shown as one.
    pub cause: Option<String>,
    /// The game may never meet this fault, so it is no error whatever its rule's level.
    pub at_most_warning: bool,
}

impl Finding {
    pub fn new(place: Place, label: impl Into<String>, message: impl Into<String>) -> Self {
        Self {
            place,
            label: label.into(),
            message: message.into(),
            effect: None,
            help: None,
            related: Vec::new(),
            resource: None,
            script: None,
            field: None,
            target: None,
            cause: None,
            at_most_warning: false,
        }
    }

    /// At a field of an OSBD's record. `predicate` follows the OSBD's name.
    pub fn in_record(osbd: &Osbd, span: Span, label: impl Into<String>, predicate: &str) -> Self {
        Self::about(&osbd.name, osbd.at(span), label, predicate)
    }

    /// `predicate` follows the resource's name.
    pub fn about(resource: &Name, place: Place, label: impl Into<String>, predicate: &str) -> Self {
        let finding = Self::new(place, label, format!("`{resource}` {predicate}"));
        Self { resource: Some(resource.clone()), ..finding }
    }

    /// `predicate` follows the name of the flaw's resource, if it has one.
    pub fn of_flaw(flaw: &Flaw, label: impl Into<String>, predicate: &str) -> Self {
        match &flaw.resource {
            Some(resource) => Self::about(resource, flaw.place, label, predicate),
            None => Self::new(flaw.place, label, predicate),
        }
    }

    /// `lead` goes between the resource's name and the problem.
    pub fn of_malformed(flaw: &Flaw, lead: &str, fault: &Fault) -> Self {
        let lead = if flaw.resource.is_some() { lead } else { "" };
        let finding = Self::of_flaw(flaw, fault.kind.label(), &format!("{lead}{}", fault));
        Self { help: fault.kind.help(), ..finding }
    }

    pub fn effect(self, effect: impl Into<String>) -> Self {
        Self { effect: Some(effect.into()), ..self }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn field(self, field: impl Into<String>) -> Self {
        Self { field: Some(field.into()), ..self }
    }

    pub fn target(self, target: &[u8]) -> Self {
        Self { target: Some(target.into()), ..self }
    }

    pub fn cause(self, cause: impl Into<String>) -> Self {
        Self { cause: Some(cause.into()), ..self }
    }

    pub fn at_most_warning(self, at_most_warning: bool) -> Self {
        Self { at_most_warning, ..self }
    }

    pub fn related(mut self, place: Place, label: impl Into<String>) -> Self {
        self.related.push(Related { place, label: label.into(), has_excerpt: true });
        self
    }

    /// A related place that needs no excerpt, such as where a resource gets its name.
    pub fn see(mut self, place: Place, label: impl Into<String>) -> Self {
        self.related.push(Related { place, label: label.into(), has_excerpt: false });
        self
    }
}

/// The findings for the flaws that `word` has something to say of.
pub fn from_flaws(game: &Game<'_>, word: impl Fn(&Flaw) -> Option<Finding>) -> Vec<Finding> {
    game.flaws().filter_map(word).collect()
}

/// Bytes as they are shown in a message.
pub fn shown(name: &[u8]) -> std::borrow::Cow<'_, str> {
    String::from_utf8_lossy(name)
}

pub fn bytes(count: u32) -> String {
    format!("{count} byte{}", if count == 1 { "" } else { "s" })
}
