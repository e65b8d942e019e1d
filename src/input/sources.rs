//! Reads the files that modders edit: XML, audio, scripts and patches.

use super::source::SourceFile;
use super::{Defect, Note, Platform, Referrer, Script, Unit};
use crate::formats::osbd::LATEST_VERSION;
use crate::formats::xml::{self, Content, SourceFault};
use crate::formats::{Fault, Name, Span, audio, script};
use crate::limits;

/// Enough of an oversized XML file to tell whether it concerns sound.
const XML_HEAD_BYTES: u32 = 64 << 10;

fn too_large(limit: u32) -> Fault {
    Fault::whole_file(format!("it is over osbd-lint's limit of {}", limits::mib(limit)))
        .fix("No real source is this large. Check that the file is what it should be.")
}

pub fn read_xml(file: &SourceFile, unit: &mut Unit) {
    let stem = file.stem();
    let refuse = |head: &[u8], fault| {
        let prefix = xml::claimed_prefix(&stem, &encoding_rs::UTF_8.decode(head).0)?;
        Some(xml::rejected(prefix, &stem, fault))
    };
    let source = match file.read_up_to(limits::XML_BYTES, XML_HEAD_BYTES) {
        Ok(contents) if contents.is_whole => xml::parse(&stem, &contents.bytes),
        Ok(contents) => refuse(&contents.bytes, too_large(limits::XML_BYTES)),
        Err(fault) => refuse(&[], fault.clone()).or_else(|| {
            unit.flaw(None, Span::NONE, Defect::Unreadable(fault));
            None
        }),
    };
    let Some(xml::Source { name, span, content, faults }) = source else {
        return;
    };
    let has_fault = !faults.is_empty();
    for fault in faults {
        let (span, defect) = match fault {
            SourceFault::Rejected(it) => (it.span, Defect::Xml(it)),
            SourceFault::Misplaced(it) => (it.span, Defect::Misplaced(it)),
            SourceFault::Referrer(it) => (it.span(), Defect::Referrer(it)),
        };
        unit.flaw(Some(&name), span, defect);
    }
    match content {
        Content::Osbd(kind, record) => {
            let osbd = unit.add_osbd(name, span);
            osbd.stated_kind = kind;
            osbd.version = Some(LATEST_VERSION);
            osbd.record = record.map(Into::into);
        }
        Content::Referrer(content) => {
            unit.has_unread_plays = has_fault;
            let data_file = unit.file;
            unit.referrers.push(Referrer { name, data_file, content });
        }
    }
}

pub fn read_audio(file: &SourceFile, format: audio::Format, unit: &mut Unit) {
    let platform = Some(match format {
        audio::Format::Wav => Platform::Windows,
        audio::Format::Aifc => Platform::Mac,
    });
    unit.holds_audio_for(platform);
    let name = Name::of_file("SNDD", &file.stem());
    let parse = |reader: super::source::Reader| {
        audio::parse(format, reader.len(), |span| reader.read(span))
    };
    match file.open().map_err(audio::SourceFault::Refused).and_then(parse) {
        Ok(source) => {
            let sound = unit.add_sound(name, source.description);
            (sound.audio, sound.platform) = (Some(source.audio), platform);
        }
        Err(fault) => {
            let (span, defect) = match fault {
                audio::SourceFault::Refused(fault) => (fault.span, Defect::AudioFile(fault)),
                audio::SourceFault::Unplayable(fault) => (fault.span, Defect::AudioFormat(fault)),
            };
            unit.flaw(Some(&name), span, defect);
            unit.add_sound(name, Span::NONE);
        }
    }
}

pub fn read_script(file: &SourceFile, folder: &str, unit: &mut Unit) {
    let failed = |fault| script::Script { load_fault: Some(fault), ..Default::default() };
    let content = match file.read_up_to(limits::SCRIPT_BYTES, 0) {
        Ok(contents) if contents.is_whole => script::parse(&contents.bytes),
        Ok(_) => failed(too_large(limits::SCRIPT_BYTES)),
        Err(fault) => failed(fault),
    };
    unit.has_unread_plays = content.load_fault.is_some();
    let name = format!("{folder}/{}", file.name()).as_str().into();
    unit.script = Some(Script { name, content });
}

pub fn read_patch(file: &SourceFile, unit: &mut Unit) {
    let stem = file.stem();
    if stem.starts_with("OSBD") {
        unit.flaw(Some(&Name::of_file("OSBD", &stem)), Span::NONE, Defect::Patch);
    } else if xml::claimed_prefix(&stem, "").is_some() {
        unit.notes.push(Note::new(
            "Not checked, as a patch to a resource that may name sounds",
            &file.path,
        ));
    }
}
