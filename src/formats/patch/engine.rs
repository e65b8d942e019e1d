//! Carries out a patch's directives.

use std::collections::BTreeSet;

use super::budget::Budget;
use super::fault::{Interruption, excerpt};
use super::filter::Filter;
use super::outline::{Bearing, Outline};
use super::rewrite::{Changes, rewrite};
use super::source_map::{Origin, SourceMap};
use super::tree::{Kind, NodeId, Tree, TreeFault};
use super::words::Operation;
use super::{Action, Directive, Document, Edit, OverLimit, Patch, PatchFault, SilentMistake};
use crate::formats::{Fault, Span};

/// Says why a patch was not applied to its end.
#[derive(Clone, Debug)]
pub enum StopReason {
    /// XmlTools stops with an error. The directives before it stay applied.
    Error(Fault),
    /// What XmlTools makes of the documents is not known, from this directive on.
    CustomCode(Span),
    /// What this directive does to a referrer's sounds cannot be told, so neither can the result.
    UnknownEffect(Span),
    /// We gave up at this directive, so the result is not known either.
    OverLimit(Fault),
}

/// Represents a directive that changed something, but perhaps not what its author meant.
#[derive(Debug)]
pub struct SuspectDirective {
    pub directive: Span,
    pub mistake: Fault,
    /// Says whether it is wrong in itself. If not, it is only the likely cause of a bad result.
    pub is_certain: bool,
}

/// Represents a directive that changed nothing.
#[derive(Debug)]
pub struct IdleDirective {
    pub reason: Fault,
    /// Says where the values that it met in the first document came from, if it met any.
    pub met: Option<Origin>,
}

#[derive(Debug, Default)]
pub struct Outcome {
    pub idle: Vec<IdleDirective>,
    pub suspects: Vec<SuspectDirective>,
    pub stop_reason: Option<StopReason>,
}

/// Applies each directive in turn to all of `documents`. Their source maps will know the patch by
/// `number`. It does not look at [`Patch::refusal`], which holds whatever the documents are.
pub fn apply(patch: &Patch, number: usize, documents: &mut [&mut Document]) -> Outcome {
    let budget = Budget::new();
    let mut outcome = Outcome::default();
    let outline = documents.first().and_then(|document| document.referrer_kind).map(Outline::of);
    for directive in &patch.directives {
        let span = directive.span;
        if matches!(directive.action, Action::CustomCode) {
            outcome.stop_reason = Some(StopReason::CustomCode(span));
            break;
        }
        match outline.as_ref().map_or(Bearing::Known, |outline| outline.bearing(directive)) {
            Bearing::Known => {}
            Bearing::None => continue,
            Bearing::Unknown => {
                outcome.stop_reason = Some(StopReason::UnknownEffect(span));
                break;
            }
        }
        let effects =
            documents.iter_mut().map(|document| carry_out(directive, number, document, &budget));
        match effects.collect() {
            Ok(effects) => outcome.note(directive, effects),
            Err(stop) => {
                outcome.note(directive, vec![Effect::Changed(None)]);
                outcome.stop_reason = Some(match stop {
                    Interruption::Fault(kind) => StopReason::Error(Fault::at(span, kind)),
                    Interruption::OverLimit(kind) => StopReason::OverLimit(Fault::at(span, kind)),
                });
                break;
            }
        }
    }
    outcome
}

/// Says what a directive did to one document.
enum Effect {
    Changed(Option<SilentMistake>),
    Idle(SilentMistake, Option<Origin>),
}

impl Outcome {
    fn note(&mut self, directive: &Directive, effects: Vec<Effect>) {
        let at_directive = |mistake| Fault::at(directive.span, mistake);
        let is_idle = effects.iter().all(|effect| matches!(effect, Effect::Idle(..)));
        let met = match effects.first() {
            Some(&Effect::Idle(_, met)) if directive.mistake.is_none() => met,
            _ => None,
        };
        let found = effects.into_iter().find_map(|effect| match effect {
            Effect::Idle(reason, _) => Some(reason).filter(|_| is_idle),
            Effect::Changed(mistake) => mistake,
        });
        // A mistake in the line is the likely cause of whatever else was found.
        let fault = directive.mistake.clone().or(found.map(at_directive));
        if is_idle {
            self.idle.extend(fault.map(|reason| IdleDirective { reason, met }));
        } else {
            let is_certain = directive.mistake.is_some();
            self.suspects.extend(fault.map(|mistake| SuspectDirective {
                directive: directive.span,
                mistake,
                is_certain,
            }));
        }
    }
}

fn carry_out(
    directive: &Directive,
    number: usize,
    document: &mut Document,
    budget: &Budget,
) -> Result<Effect, Interruption> {
    budget.spend(document.xml.text.len())?;
    let tree = Tree::parse(&document.xml.text).map_err(|fault| match fault {
        TreeFault::TooDeep => Interruption::from(OverLimit::Depth),
        _ => PatchFault::Unreadable(fault.to_string()).into(),
    })?;
    let mut edit = Edit { patch: number, directive: directive.span, span: directive.span };
    let mut changes = Changes::default();
    let effect = match &directive.action {
        Action::Add(filter, block) => {
            let parents = parents_among(required_matches(filter, &tree, budget)?, &tree)?;
            changes.appended = parents.into_iter().map(|parent| (parent, block)).collect();
            if changes.is_empty() {
                Effect::Idle(
                    SilentMistake::NoMatch { filter: filter.to_string(), similar: None },
                    None,
                )
            } else {
                Effect::Changed(None)
            }
        }
        Action::Remove(filter) => {
            changes.removed = required_matches(filter, &tree, budget)?.into_iter().collect();
            check_removal(&changes.removed, filter, &tree)?;
            Effect::Changed(None)
        }
        Action::Command(filter, operation) => {
            edit.span = operation.span();
            edit_texts(filter, operation, &tree, &document.xml.map, budget, &mut changes)?
        }
        Action::CustomCode => Effect::Changed(None),
        Action::TooDeep => return Err(OverLimit::Depth.into()),
    };
    // Even a directive that changes nothing saves the file, and so loses its escapes.
    document.xml = rewrite(&tree, &document.xml.map, &changes, edit)?;
    if !changes.is_empty() {
        budget.spend(document.xml.text.len())?;
        document.note_edit(edit, changes.texts.is_empty());
    }
    Ok(effect)
}

/// Returns the matches that elements can be added to.
fn parents_among(mut matches: Vec<NodeId>, tree: &Tree) -> Result<Vec<NodeId>, PatchFault> {
    if matches.first().is_some_and(|&first| tree[first].kind == Kind::Attribute) {
        return Err(PatchFault::NotEditable);
    }
    matches.retain(|&id| matches!(tree[id].kind, Kind::Root | Kind::Element));
    Ok(matches)
}

fn check_removal(
    removed: &BTreeSet<NodeId>,
    filter: &Filter,
    tree: &Tree,
) -> Result<(), PatchFault> {
    if removed.iter().any(|&id| matches!(tree[id].kind, Kind::Root | Kind::Attribute)) {
        return Err(PatchFault::NotEditable);
    }
    let is_nested = |&id: &NodeId| tree.ancestors(id).any(|outer| removed.contains(&outer));
    // A union comes in no set order, and XmlTools survives if the inner node is first.
    let is_union = matches!(filter, Filter::XPath(xpath) if xpath.text().contains('|'));
    if !is_union && removed.iter().any(is_nested) {
        return Err(PatchFault::NestedRemoval);
    }
    Ok(())
}

fn required_matches(
    filter: &Filter,
    tree: &Tree,
    budget: &Budget,
) -> Result<Vec<NodeId>, Interruption> {
    let matches = filter.select(tree, budget)?;
    if matches.is_empty() {
        return Err(PatchFault::NoMatch {
            filter: filter.to_string(),
            similar: filter.similar_name(tree),
        }
        .into());
    }
    Ok(matches)
}

fn edit_texts(
    filter: &Filter,
    operation: &Operation,
    tree: &Tree,
    map: &SourceMap,
    budget: &Budget,
    changes: &mut Changes<'_>,
) -> Result<Effect, Interruption> {
    let matches = filter.select(tree, budget)?;
    if matches.is_empty() {
        // An XPath that matches nothing counts as one element with no text.
        if matches!(filter, Filter::XPath(_)) && operation.apply(&[""], budget).is_err() {
            budget.spend(0)?;
            return Err(PatchFault::NoMatch { filter: filter.to_string(), similar: None }.into());
        }
        return Ok(Effect::Idle(
            SilentMistake::NoMatch {
                filter: filter.to_string(),
                similar: filter.similar_name(tree),
            },
            None,
        ));
    }
    let text_of = |id: NodeId| tree.text_of(id).map_or("", |holder| &tree[holder].value);
    let old_texts: Vec<_> = matches.iter().copied().map(text_of).collect();
    let new_texts = operation.apply(&old_texts, budget)?;

    let mut mistake = match operation {
        Operation::Subtract(difference) if !difference.value.starts_with('-') => {
            Some(SilentMistake::Subtracts)
        }
        _ => None,
    };
    for (id, new) in matches.iter().copied().zip(new_texts) {
        if new == text_of(id) || tree[id].kind == Kind::Attribute {
            continue;
        }
        let holder = tree.text_of(id);
        let element = holder.and_then(|holder| tree[holder].parent);
        if matches!(operation, Operation::Add(_))
            && element.is_some_and(|element| tree[element].name != "Flags")
        {
            mistake = Some(SilentMistake::Appended);
        }
        changes.texts.insert(holder.unwrap_or(id), new);
    }
    if !changes.is_empty() {
        return Ok(Effect::Changed(section_mistake(filter, &matches, tree, changes).or(mistake)));
    }
    let met = list_values(&old_texts);
    let reason = match operation {
        Operation::Remove(old) => SilentMistake::NoSuchWord { word: excerpt(&old.value), met },
        Operation::Replace { old, new } if old.value != new.value => {
            SilentMistake::NoSuchWord { word: excerpt(&old.value), met }
        }
        _ => SilentMistake::Unchanged { met },
    };
    let origins = matches.iter().map(|&id| map.origin(tree[tree.text_of(id).unwrap_or(id)].span));
    Ok(Effect::Idle(reason, origins.max_by_key(|origin| origin.edit())))
}

/// Returns the mistake of a command whose name also fits an element that holds others, as
/// `Volume` does in a group.
fn section_mistake(
    filter: &Filter,
    matches: &[NodeId],
    tree: &Tree,
    changes: &Changes<'_>,
) -> Option<SilentMistake> {
    let inner_element = |id: NodeId| {
        tree[id].children.iter().copied().find(|&child| tree[child].kind == Kind::Element)
    };
    let section = *matches
        .iter()
        .find(|&&id| changes.texts.contains_key(&id) && inner_element(id).is_some())?;
    let name = excerpt(&tree[section].name);
    match matches.iter().find(|&&id| inner_element(id).is_none()) {
        Some(&meant) if matches!(filter, Filter::Named(_)) => Some(SilentMistake::HitsSections {
            name,
            parent: excerpt(&tree[tree[meant].parent?].name),
        }),
        _ => {
            let innermost = std::iter::successors(Some(section), |&id| inner_element(id)).last()?;
            Some(SilentMistake::IsSection { name, inner: excerpt(&tree[innermost].name) })
        }
    }
}

/// Lists the first few different values among `texts`, for a message.
fn list_values(texts: &[&str]) -> String {
    const NAMED: usize = 3;
    let mut seen = BTreeSet::new();
    let mut different = texts.iter().filter(|&&text| seen.insert(text));
    let word = |text: &&str| {
        if text.is_empty() { "an empty value".into() } else { format!("`{}`", excerpt(text)) }
    };
    let named: Vec<String> = different.by_ref().take(NAMED).map(word).collect();
    format!("{}{}", named.join(", "), if different.next().is_some() { ", ..." } else { "" })
}
