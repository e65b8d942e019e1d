//! Scans the tags of a text without building a tree.
//!
//! This answers what must be known before the parser runs, or when it fails: what a file claims to
//! be, where its root ends, and whether it is within the limits.

use std::ops::Range;

use quick_xml::Reader;
use quick_xml::events::Event;

/// Returns each piece of markup with its place, up to the first that cannot be read.
pub fn events(text: &str) -> impl Iterator<Item = (Event<'_>, Range<usize>)> {
    // The declaration holds no `<`, and may have lost its end.
    let after_declaration =
        text.strip_prefix("<?xml ").and_then(|rest| rest.get(rest.find('<')?..));
    let body = after_declaration.unwrap_or(text);
    let skipped = text.len().saturating_sub(body.len());
    let mut reader = Reader::from_str(body);
    let config = reader.config_mut();
    (config.check_end_names, config.allow_unmatched_ends, config.allow_dangling_amp) =
        (false, true, true);
    let offset =
        move |reader: &Reader<_>| skipped.saturating_add(reader.buffer_position() as usize);
    std::iter::from_fn(move || {
        let start = offset(&reader);
        let event = reader.read_event().ok().filter(|event| *event != Event::Eof)?;
        Some((event, start..offset(&reader)))
    })
}
