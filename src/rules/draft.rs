//! Defines what a rule returns: a finding that has yet to get its rule's name and severity.

use std::borrow::Cow;

use super::Facts;
use crate::formats::{Fault, Name, Span};
use crate::input::{FileFault, FileFaultKind, FileForm, Named, Origin, Osbd, Place, Script, Sound};

/// Says what a finding is about.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Subject {
    /// This is an instance, with its tag.
    Resource(Name),
    /// The name is `folder/file.bsl`, in lower case.
    Script(Name),
    /// This is a file or folder as a whole, by its name in lower case.
    File(Name),
}

impl Subject {
    pub fn name(&self) -> &Name {
        let (Self::Resource(name) | Self::Script(name) | Self::File(name)) = self;
        name
    }
}

#[derive(Debug)]
pub struct Draft {
    /// Points at the field at fault.
    pub place: Place,
    /// It is `None` for the file that `place` is in.
    pub subject: Option<Subject>,
    pub origin: Origin,
    /// With `target`, it tells the finding from the subject's others of this rule. Neither may hold
    /// wording, an offset or a position in a list: baselines store them.
    pub field: Option<Cow<'static, str>>,
    /// Holds the name that a link asks for.
    pub target: Option<Name>,
    /// The game may never meet this fault, so it is no error whatever its rule's severity.
    pub at_most_warning: bool,
    /// A reader met this fault, so it lies in how the file is made and not in a value.
    pub is_damage: bool,
    pub facts: Box<dyn Facts>,
}

impl Draft {
    /// Makes a draft about a file or folder as a whole.
    pub fn on_file(place: Place, origin: Origin, facts: impl Facts) -> Self {
        let facts = Box::new(facts);
        Self {
            place,
            subject: None,
            origin,
            field: None,
            target: None,
            at_most_warning: false,
            is_damage: false,
            facts,
        }
    }

    pub fn on_resource(resource: &(impl Named + ?Sized), place: Place, facts: impl Facts) -> Self {
        let subject = Some(Subject::Resource(resource.name().clone()));
        Self { subject, ..Self::on_file(place, resource.origin(), facts) }
    }

    /// Makes a draft at a field of an OSBD's record.
    pub fn in_record(osbd: &Osbd, span: Span, facts: impl Facts) -> Self {
        Self::on_resource(osbd, osbd.at(span), facts)
    }

    /// Makes a draft about a SNDD's audio, which no one field stands for.
    pub fn on_sound(sound: &Sound, facts: impl Facts) -> Self {
        Self::on_resource(sound, sound.id.file.whole(), facts)
    }

    pub fn in_script(script: &Script, span: Span, facts: impl Facts) -> Self {
        let subject = Some(Subject::Script(script.name.clone()));
        Self { subject, ..Self::on_file(script.at(span), script.origin, facts) }
    }

    /// Makes a draft where reading met a fault.
    pub fn of_fault(fault: &FileFault, facts: impl Facts) -> Self {
        let is_script = matches!(fault.kind, FileFaultKind::Unreadable(FileForm::Script, _));
        let subject =
            fault.resource.clone().map(if is_script { Subject::Script } else { Subject::Resource });
        Self { subject, is_damage: true, ..Self::on_file(fault.place, fault.origin, facts) }
    }

    pub fn field(self, field: impl Into<Cow<'static, str>>) -> Self {
        Self { field: Some(field.into()), ..self }
    }

    /// Takes the field, if any, from a reader's fault.
    pub fn field_of(self, fault: &Fault) -> Self {
        Self { field: fault.kind.field().map(|field| field.to_owned().into()), ..self }
    }

    pub fn target(self, target: &[u8]) -> Self {
        Self { target: Some(target.into()), ..self }
    }

    pub fn at_most_warning(self, at_most_warning: bool) -> Self {
        Self { at_most_warning, ..self }
    }
}
