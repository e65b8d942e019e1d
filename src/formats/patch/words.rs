//! Carries out what a command does to the texts of its matches. A text's words lie between single
//! spaces.

use std::collections::BTreeSet;

use super::PatchFault;
use super::budget::Budget;
use super::fault::{Interruption, excerpt};
use super::options::Word;
use crate::formats::Span;
use crate::formats::write::number;

#[derive(Debug)]
pub enum Operation {
    Add(Word),
    Remove(Word),
    Replace { old: Word, new: Word },
    ReplaceAll(Word),
    ReplaceAt { positions: Word, new: Word },
    Subtract(Word),
    Invert(Span),
}

impl Operation {
    /// Returns the part of the patch that the new texts come from.
    pub fn span(&self) -> Span {
        match self {
            Self::Add(word)
            | Self::Remove(word)
            | Self::ReplaceAll(word)
            | Self::Subtract(word) => word.span,
            Self::Replace { new, .. } | Self::ReplaceAt { new, .. } => new.span,
            Self::Invert(span) => *span,
        }
    }

    /// Returns the new text for each of `texts`.
    pub fn apply(&self, texts: &[&str], budget: &Budget) -> Result<Vec<String>, Interruption> {
        let words: usize = texts.iter().map(|text| text.split(' ').count()).sum();
        let copies = match self {
            Self::Replace { .. } | Self::ReplaceAt { .. } => words,
            _ => texts.len(),
        };
        budget.spend(copies.saturating_mul(self.value_bytes()))?;

        let each = texts.iter().copied();
        Ok(match self {
            Self::Add(new) => each.map(|text| add(text, &new.value)).collect(),
            Self::Remove(old) => each.map(|text| remove(text, &old.value)).collect(),
            Self::Replace { old, new } => {
                each.map(|text| replace(text, &old.value, &new.value)).collect()
            }
            Self::ReplaceAll(new) => each.map(|_| new.value.clone()).collect(),
            Self::ReplaceAt { positions, new } => each
                .map(|text| replace_at(text, &positions.value, &new.value))
                .collect::<Result<_, _>>()?,
            Self::Subtract(difference) => subtract(texts, &difference.value)?,
            Self::Invert(_) => each.rev().map(String::from).collect(),
        })
    }

    fn value_bytes(&self) -> usize {
        match self {
            Self::Add(word)
            | Self::Remove(word)
            | Self::ReplaceAll(word)
            | Self::Subtract(word) => word.value.len(),
            Self::Replace { new, .. } | Self::ReplaceAt { new, .. } => new.value.len(),
            Self::Invert(_) => 0,
        }
    }
}

fn add(text: &str, new: &str) -> String {
    let present: BTreeSet<_> = text.split(' ').collect();
    let mut lacking = new.split(' ').filter(|word| !present.contains(word));
    if text.is_empty() {
        // Each word overwrites the one before.
        return String::from_iter(lacking.next_back());
    }
    std::iter::once(text).chain(lacking).collect::<Vec<_>>().join(" ")
}

fn remove(text: &str, old: &str) -> String {
    let unwanted: BTreeSet<_> = old.split(' ').collect();
    if !text.split(' ').any(|word| unwanted.contains(word)) {
        return text.into();
    }
    let kept = text.split(' ').filter(|word| !word.is_empty() && !unwanted.contains(word));
    kept.collect::<Vec<_>>().join(" ")
}

fn replace(text: &str, old: &str, new: &str) -> String {
    let words = text.split(' ').map(|word| if word == old { new } else { word });
    words.collect::<Vec<_>>().join(" ")
}

fn replace_at(text: &str, positions: &str, new: &str) -> Result<String, PatchFault> {
    let refuse = || PatchFault::BadPositions(excerpt(text));
    let mut words: Vec<_> = text.split(' ').collect();
    if positions.split(' ').count() > words.len() {
        return Err(refuse());
    }
    for position in positions.split(' ') {
        let index =
            position.trim().parse::<i32>().ok().and_then(|index| usize::try_from(index).ok());
        *index.and_then(|index| words.get_mut(index)).ok_or_else(refuse)? = new;
    }
    Ok(words.join(" "))
}

/// XmlTools subtracts from the first text, and moves each later one along with the one before it.
/// That rounds differently from subtracting each time: a 0 may come out as `-2.77555756E-17`.
fn subtract(texts: &[&str], difference: &str) -> Result<Vec<String>, PatchFault> {
    let mut results = Vec::new();
    let mut previous_old = Vec::new();
    let mut previous_new: Vec<f64> = Vec::new();
    for text in texts {
        let old = numbers(text)?;
        if results.is_empty() {
            previous_old = numbers(difference)?;
            previous_new = vec![0.0; previous_old.len()];
        }
        if old.len() != previous_old.len() {
            return Err(PatchFault::CountsDiffer(excerpt(text)));
        }
        for ((new, old), before) in previous_new.iter_mut().zip(&old).zip(&previous_old) {
            *new += old - before;
        }
        let words: Vec<_> = previous_new.iter().map(|&new| number::to_digits(new, 9)).collect();
        results.push(words.join(" "));
        previous_old = old;
    }
    Ok(results)
}

fn numbers(text: &str) -> Result<Vec<f64>, PatchFault> {
    let number = |word: &str| word.trim().parse().map_err(|_| PatchFault::NotNumber(excerpt(word)));
    text.split(' ').map(number).collect()
}
