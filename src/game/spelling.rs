//! Finds the one name that a typing mistake can have been meant for.
//!
//! A wrong guess plays another sound, so none is made where there is doubt.

use foldhash::{HashMap, HashSet};

use crate::limits;

const MOST_SLIPS: usize = 3;

/// These prefixes turn a word into its opposite, as in `unlock` and `deactivate`.
const NEGATIONS: [&[u8]; 2] = [b"un", b"de"];

/// Represents a name in lower case, taken apart.
#[derive(Debug, Default, PartialEq)]
struct Parts {
    /// Holds what tells the sounds of a series apart: numbers, and lone letters as in `step_l`.
    marks: Vec<u8>,
    /// Holds the other words.
    series: Vec<u8>,
}

impl Parts {
    fn of(name: &[u8]) -> Self {
        let mut parts = Self::default();
        for word in words(name) {
            let (part, word) = match word {
                [b'0'..=b'9', ..] => (&mut parts.marks, without_leading_zeros(word)),
                [_] => (&mut parts.marks, word),
                _ => (&mut parts.series, word),
            };
            part.extend(word);
            part.push(b' ');
        }
        parts
    }
}

/// Returns the runs of letters and of digits.
fn words(name: &[u8]) -> impl Iterator<Item = &[u8]> {
    let separated = name.split(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric());
    separated
        .flat_map(|run| run.chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit()))
}

fn without_leading_zeros(number: &[u8]) -> &[u8] {
    &number[number.iter().take_while(|&&digit| digit == b'0').count()..]
}

/// Tells whether two series differ by a typing mistake, and not by a word.
///
/// The words that they share do not count: `music_low` is as far from `music_mid` as `low` is from
/// `mid`.
fn is_mistyped(typed: &[u8], known: &[u8]) -> bool {
    let typed: Vec<&[u8]> = words(typed).collect();
    let known: Vec<&[u8]> = words(known).collect();
    let (typed, known) = without_shared_ends(&typed, &known);
    if typed.iter().zip(known).any(|(one, other)| are_counterparts(one, other)) {
        return false;
    }
    let typed = typed.concat();
    let known = known.concat();
    slips(&typed, &known).is_some_and(|slips| slips <= allowed_slips(typed.len().min(known.len())))
}

/// Tells whether these are words that are spelt nearly alike, and yet tell two sounds apart.
fn are_counterparts(one: &[u8], other: &[u8]) -> bool {
    let is_roman = |word: &[u8]| word.iter().all(|letter| b"ivx".contains(letter));
    let negates = |word: &[u8], stem: &[u8]| {
        NEGATIONS.iter().any(|prefix| word.strip_prefix(*prefix) == Some(stem))
    };
    let is_other_side_or_take = match without_shared_ends(one, other) {
        (b"l", b"r") | (b"r", b"l") => true,
        (b"f", b"b") | (b"b", b"f") => one.ends_with(b"wd"),
        ([b'a'..=b'd'], [b'a'..=b'd']) => one.last() != other.last(),
        _ => false,
    };
    is_other_side_or_take
        || one != other && is_roman(one) && is_roman(other)
        || negates(one, other)
        || negates(other, one)
}

fn without_shared_ends<'a, T: PartialEq>(
    mut one: &'a [T],
    mut other: &'a [T],
) -> (&'a [T], &'a [T]) {
    while !one.is_empty() && one.first() == other.first() {
        one.split_off_first();
        other.split_off_first();
    }
    while !one.is_empty() && one.last() == other.last() {
        one.split_off_last();
        other.split_off_last();
    }
    (one, other)
}

/// Returns a bit for each character of a name. One slip adds at most one bit, and drops at most
/// one.
fn alphabet(name: &[u8]) -> u64 {
    compared(name).iter().fold(0, |bits, byte| bits | 1 << (byte % 64))
}

struct Known {
    position: usize,
    name: Box<[u8]>,
    alphabet: u64,
}

/// Holds many names in lower case, ready to be searched.
#[derive(Default)]
pub struct Spellings {
    by_marks: HashMap<Vec<u8>, Vec<Known>>,
    series: HashSet<Vec<u8>>,
}

impl Spellings {
    pub fn new<'a>(names: impl Iterator<Item = &'a [u8]>) -> Self {
        let mut spellings = Self::default();
        for (position, name) in names.enumerate() {
            let Parts { marks, series } = Parts::of(name);
            let known = Known { position, name: name.into(), alphabet: alphabet(name) };
            spellings.by_marks.entry(marks).or_default().push(known);
            spellings.series.insert(series);
        }
        spellings
    }

    /// Returns the position of the name that `typed` is a typing mistake for. It has the same
    /// numbers and lone letters, and is nearer than any other that has.
    pub fn meant_by(&self, typed: &[u8]) -> Option<usize> {
        let Parts { marks, series } = Parts::of(typed);
        let alike =
            self.by_marks.get(&marks).filter(|alike| alike.len() <= limits::SPELLINGS_SCANNED)?;
        let nearest = only_nearest(typed, alike)?;
        let meant_series = Parts::of(&nearest.name).series;
        // Beside `step3`, `step4` is spelt right and is missing, however near `stop4` is.
        let is_of_other_series = self.series.contains(&series) && meant_series != series;
        (!is_of_other_series && is_mistyped(&series, &meant_series)).then_some(nearest.position)
    }
}

fn only_nearest<'a>(typed: &[u8], names: &'a [Known]) -> Option<&'a Known> {
    let typed_alphabet = alphabet(typed);
    for distance in 0..=MOST_SLIPS {
        let may_be_so_near = |known: &&Known| {
            let added = (known.alphabet & !typed_alphabet).count_ones();
            let dropped = (typed_alphabet & !known.alphabet).count_ones();
            added.max(dropped) as usize <= distance
                && compared(&known.name).len().abs_diff(compared(typed).len()) <= distance
        };
        let mut near: Vec<_> =
            names.iter().filter(may_be_so_near).take(limits::SPELLINGS_MEASURED + 1).collect();
        if near.len() > limits::SPELLINGS_MEASURED {
            return None;
        }
        near.retain(|known| slips(typed, &known.name) == Some(distance));
        match near[..] {
            [] => {}
            [only] => return Some(only),
            _ => return None,
        }
    }
    None
}

fn compared(name: &[u8]) -> &[u8] {
    &name[..name.len().min(limits::SPELLING_BYTES)]
}

fn allowed_slips(length: usize) -> usize {
    (length / 3).clamp(1, MOST_SLIPS)
}

/// Returns the edit distance, if it is small enough to be a typing mistake.
pub fn slips(typed: &[u8], known: &[u8]) -> Option<usize> {
    let allowed = allowed_slips(typed.len().max(known.len()));
    // Sound names share long starts and ends, which cost nothing to drop.
    let (typed, known) = without_shared_ends(compared(typed), compared(known));
    if typed.len().abs_diff(known.len()) > allowed {
        return None;
    }
    let distance =
        strsim::osa_distance(&String::from_utf8_lossy(typed), &String::from_utf8_lossy(known));
    (distance <= allowed).then_some(distance)
}

/// Finds the nearest of a handful of names, such as the rules or a config's keys.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_ascii_lowercase();
    let scored = known
        .into_iter()
        .filter_map(|name| Some((slips(typed.as_bytes(), name.as_bytes())?, name)));
    scored.min_by_key(|&(slips, _)| slips).map(|(_, name)| name)
}

#[cfg(test)]
mod tests {
    use super::Spellings;

    fn guess(typed: &str, known: &[&'static str]) -> Option<&'static str> {
        let spellings = Spellings::new(known.iter().map(|name| name.as_bytes()));
        spellings.meant_by(typed.as_bytes()).map(|position| known[position])
    }

    #[test]
    fn a_typing_mistake_finds_its_name() {
        assert_eq!(guess("belll", &["bell", "horn"]), Some("bell"));
        assert_eq!(guess("stpe4", &["step3", "step4", "step5"]), Some("step4"));
        assert_eq!(guess("step_04", &["step3", "step4"]), Some("step4"));
        assert_eq!(guess("dooropen", &["door_open"]), Some("door_open"));
        assert_eq!(guess("gun_rigth", &["gun_left", "gun_right"]), Some("gun_right"));
        assert_eq!(guess("fot_l", &["foot_l", "foot_r"]), Some("foot_l"));
        assert_eq!(guess("xoor_opening_slwo", &["door_opening_slow"]), Some("door_opening_slow"));
    }

    #[test]
    fn a_name_is_found_among_more_of_its_length_than_are_measured() {
        let mut known = vec![*b"bell"];
        for first in b'f'..=b'o' {
            known.extend((b'p'..=b'y').map(|second| [first, second, b'a', b'z']));
        }
        assert!(known.len() > crate::limits::SPELLINGS_MEASURED);
        let spellings = Spellings::new(known.iter().map(|name| &name[..]));
        assert_eq!(spellings.meant_by(b"belk"), Some(0));
    }

    #[test]
    fn another_number_is_another_sound() {
        assert_eq!(guess("step4", &["step3"]), None);
        assert_eq!(guess("step4", &["step"]), None);
        assert_eq!(guess("step1", &["step10"]), None);
        assert_eq!(guess("stpe4", &["step3"]), None);
        assert_eq!(guess("step4", &["step3", "stop4"]), None);
        assert_eq!(guess("step_b", &["step_a"]), None);
        assert_eq!(guess("swooshb", &["swoosha"]), None);
        assert_eq!(guess("theme_ii", &["theme_iii"]), None);
        assert_eq!(guess("ambience_four", &["ambience_five"]), None);
    }

    #[test]
    fn another_side_is_another_sound() {
        assert_eq!(guess("foot_l", &["foot_r"]), None);
        assert_eq!(guess("l_foot2", &["r_foot2"]), None);
        assert_eq!(guess("footl", &["footr"]), None);
        assert_eq!(guess("heavy_foot_left", &["heavy_foot_right"]), None);
        assert_eq!(guess("lfoot", &["rfoot"]), None);
        assert_eq!(guess("punch_lft", &["punch_rt"]), None);
        assert_eq!(guess("kick_fwd", &["kick_bwd"]), None);
    }

    #[test]
    fn another_word_is_another_sound() {
        assert_eq!(guess("main_theme_out", &["main_theme_in"]), None);
        assert_eq!(guess("music_low", &["music_mid"]), None);
        assert_eq!(guess("alarm_start", &["alarm_stop"]), None);
        assert_eq!(guess("alarm_lp", &["alarm"]), None);
        assert_eq!(guess("door_lock", &["door_unlock"]), None);
        assert_eq!(guess("console_activate", &["console_deactivate"]), None);
        assert_eq!(guess("footstep_grass", &["footstep_glass"]), None);
    }

    #[test]
    fn of_several_equally_near_none_is_meant() {
        assert_eq!(guess("bill", &["ball", "bell"]), None);
        assert_eq!(guess("xx_door_open", &["aa_door_open", "xx_door_oxxn"]), None);
        assert_eq!(guess("belll", &["ball", "bell"]), Some("bell"));
    }
}
