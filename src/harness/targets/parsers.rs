//! Defines the fuzz targets that need only `formats`, and so are quick to build.

use super::Target;
use crate::formats::osbd::chunk::{self, ChunkFault};
use crate::formats::referrers::templates::{Animation, Template};
use crate::formats::referrers::{Referrer, bina};
use crate::formats::{Bytes, Span, audio, mod_info, script, xml};
use crate::harness::records::{Group, Record};

pub const TARGETS: &[Target] = &[
    Target::new("subtype_parser", subtype_parser, 16, 64),
    Target::new("referrers", referrers, 16, 32),
    Target::new("xml", xml, 256, 256),
    Target::new("script", script, 256, 512),
    Target::new("audio", audio, 256, 32),
    Target::new("mod_info", mod_info, 16, 64),
];

/// Reads an OSBD's chunk. What decodes must encode again to an equal record.
fn subtype_parser(data: &[u8]) {
    const BASE: u32 = 0x1000;
    let (bytes, size) = (Bytes::new(data, BASE), data.len() as u32);
    let needed = bytes
        .slice(0, chunk::bytes_to_decode(bytes, size))
        .expect("it needs no more than there is");
    let decoded = chunk::decode(needed, size);
    let assert_inside = |span: Span| {
        assert!(
            span.len == 0 || span.start >= BASE && span.fits(BASE + size),
            "{span:?} is outside"
        )
    };
    match &decoded.fault {
        Some(ChunkFault::InvalidTag(tag)) => assert_inside(tag.span),
        Some(
            ChunkFault::SizeMismatch(field)
            | ChunkFault::UnknownVersion(field)
            | ChunkFault::Truncated { by: field, .. },
        ) => assert_inside(field.span),
        Some(ChunkFault::Trailing(span)) => assert_inside(*span),
        Some(ChunkFault::NoHeader) => assert!(size < 12),
        None => assert!(decoded.record.is_some()),
    }
    let (Some(record), Some(version)) = (&decoded.record, decoded.version) else { return };
    record.for_each_entry(|entry| assert_inside(entry.span));

    let values = Record::of_parsed(record);
    let encoded = values.chunk(version).bytes;
    assert!(
        encoded.len() == data.len() || decoded.fault.is_some(),
        "bytes went unread, and unreported"
    );
    let again = chunk::decode(Bytes::new(&encoded, 0), encoded.len() as u32);
    assert!(matches!(again.fault, None | Some(ChunkFault::UnknownVersion(_))));
    // Debug text, as NaN is not equal to itself.
    assert_eq!(
        format!("{:?}", again.record.as_deref().map(Record::of_parsed)),
        format!("{:?}", Some(values))
    );
}

/// Reads the input as a BINA's payload, and as an instance of each template.
fn referrers(data: &[u8]) {
    let bytes = Bytes::new(data, 0);
    let assert_inside = |span: Span| assert!(span.fits(data.len() as u32), "{span:?} is outside");
    let check =
        |referrer: Referrer| referrer.plays.iter().for_each(|play| assert_inside(play.name.span));
    for name in ["BINACJBOSound", "BINAother"] {
        let Some(parsed) = bina::parse(name.as_bytes(), bytes) else { continue };
        parsed.fault.iter().for_each(|fault| assert_inside(fault.span()));
        check(parsed.referrer);
    }
    for template in Template::all() {
        let referrer = template.parse(bytes);
        assert_eq!(
            referrer.is_ok(),
            data.len() >= template.bytes() as usize,
            "it reads what it says that it needs"
        );
        referrer.into_iter().for_each(check);
    }
    Animation::parse(bytes).into_iter().for_each(|animation| check(animation.read_sounds(bytes)));
}

/// Asserts that each span lies inside the decoded text of `data`, and splits no character.
fn assert_in_text(data: &[u8], spans: impl IntoIterator<Item = Span>) {
    let (text, ..) = encoding_rs::UTF_8.decode(data);
    spans.into_iter().for_each(|span| assert!(text.get(span.range()).is_some(), "{span:?}"));
}

/// Makes a valid name for a sound from the input's letters and digits.
fn name_from(data: &[u8]) -> String {
    let letters = data.iter().filter(|byte| byte.is_ascii_alphanumeric()).take(30);
    std::iter::once('s').chain(letters.map(|&byte| char::from(byte))).collect()
}

/// Reads the input as XML. Then puts its text in a comment of a valid file, which must be read.
fn xml(data: &[u8]) {
    for stem in ["OSBDa", "BINACJBOa", "game_settings"] {
        let Some(source) = xml::parse(stem, data) else { continue };
        let mut spans: Vec<_> = source.faults.iter().map(xml::SourceFault::span).collect();
        match source.content {
            xml::Content::Osbd(_, None) => assert!(!spans.is_empty(), "a refusal has no reason"),
            xml::Content::Osbd(_, Some(record)) => {
                record.for_each_entry(|entry| spans.push(entry.span));
            }
            xml::Content::Referrer(referrer) => {
                spans.extend(referrer.plays.iter().map(|play| play.name.span));
            }
        }
        assert_in_text(data, spans);
    }

    let group = Record::from(Group::of([name_from(data)]));
    let printable = data.iter().filter(|&&byte| byte.is_ascii_graphic() && byte != b'-');
    let comment: String = printable.map(|&byte| char::from(byte)).collect();
    let text = String::from_utf8_lossy(&group.xml().bytes).replacen(
        "<Oni>",
        &format!("<Oni><!--{comment}-->"),
        1,
    );
    match xml::parse("OSBDa", text.as_bytes()).map(|source| (source.content, source.faults)) {
        Some((xml::Content::Osbd(_, Some(record)), faults)) if faults.is_empty() => {
            assert_eq!(Record::of_parsed(&record), group);
        }
        other => panic!("a valid file was not read: {other:?}"),
    }
}

/// Reads the input as a script. Then puts a valid function before it, whose call must be found
/// whatever follows, as the game loads a script up to its first fault.
fn script(data: &[u8]) {
    let parsed = script::parse(data);
    let faults = parsed.bad_calls.iter().chain(&parsed.load_fault).map(|fault| fault.span);
    assert_in_text(data, faults.chain(parsed.plays.iter().map(|play| play.name.span)));

    let name = name_from(data);
    // A keyword such as `sleep` is a name only in quotes.
    let argument = if script::is_plain_word(&name) { name.clone() } else { format!("\"{name}\"") };
    let function = format!("func void main(void)\n{{\n\tsound_music_start {argument} 1.0\n}}\n");
    let parsed = script::parse(&[function.as_bytes(), data].concat());
    assert_eq!(parsed.plays.first().map(|play| play.name.value.to_string()), Some(name));
    let first_fault = parsed.load_fault.map(|fault| fault.span.start as usize);
    assert!(first_fault.is_none_or(|at| at + 1 >= function.len()), "a valid function was refused");
}

/// Reads the input as the header of a WAV and of an AIFC.
fn audio(data: &[u8]) {
    for format in [audio::Format::Wav, audio::Format::Aifc] {
        let read = |span: Span| Ok(data[span.range()].to_vec());
        if let Ok(source) = audio::parse(format, data.len() as u32, read) {
            assert!(source.samples.fits(data.len() as u32), "the samples are outside the file");
        }
    }
}

/// Reads the input as a `Mod_Info.cfg`.
fn mod_info(data: &[u8]) {
    let mod_info::Parsed { info, faults } = mod_info::parse(data);
    let numbers = info.depends_on.iter().chain(&info.incompatible_with).map(|number| number.span);
    assert_in_text(data, numbers.chain(faults.iter().map(|fault| fault.span)));
}
