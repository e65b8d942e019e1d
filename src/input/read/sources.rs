//! Reads the files that modders edit: XML, audio, scripts, patches and `Mod_Info.cfg`.

use std::path::Path;

use super::{Content, FileAtHand, Reading};
use crate::audio::recording::RecordingFile;
use crate::formats::coding::Coding;
use crate::formats::osbd::{Kind, LATEST_VERSION};
use crate::formats::recording::{self, LoopPoints};
use crate::formats::referrers::ReferrerFault;
use crate::formats::{Fault, FaultKind, Name, Span, audio, mod_info, patch, script, xml};
use crate::input::files::{extension_of, text_of};
use crate::input::plan::names;
use crate::input::{
    Detail, FileFaultKind, FileForm, Hides, Osbd, PackageFault, Patch, Platform, Reach, ReadError,
    Reader, Reason, Referrer, ResourceId, Resources, Samples, Script, Sound, SourceFile,
};
use crate::limits;

/// This much of an oversized XML file is enough to tell whether it concerns sound.
const XML_HEAD_BYTES: u32 = 64 << 10;

impl FaultKind for ReadError {
    fn label(&self) -> String {
        String::new()
    }

    fn help(&self) -> Option<String> {
        Some(ReadError::help(self).into())
    }
}

/// Returns the stem that names a file's resource, also where `.txt` follows the true extension.
fn resource_stem(file: &SourceFile) -> String {
    let stem = file.stem();
    if file.kind().is_some() { stem } else { text_of(Path::new(&stem).file_stem()) }
}

pub fn read_xml(at_hand: FileAtHand, file: &SourceFile) -> Reading {
    let stem = resource_stem(file);
    let source = match file.read_whole(limits::XML_BYTES) {
        Ok(bytes) => xml::parse(&stem, &bytes),
        Err(error) => return unread_xml(at_hand, file, &stem, error),
    };
    let Some(xml::Source { name, span, content, faults }) = source else {
        return Reading::new(at_hand.origin, Content::Nothing, Vec::new());
    };
    let unread = hidden_by_fault_in(&content);
    let resource = xml_resource(at_hand, name.clone(), span, content);
    let faults = faults.into_iter().map(|fault| {
        let (span, kind, hides) = match fault {
            xml::SourceFault::Rejected(fault) => (fault.span, FileFaultKind::Xml(fault), unread),
            xml::SourceFault::Misplaced(misplaced) => {
                let hides = if misplaced.harmless { Hides::Nothing } else { unread };
                (misplaced.span, FileFaultKind::Misplaced(misplaced), hides)
            }
            xml::SourceFault::Referrer(fault) => (fault.span(), fault.into(), unread),
        };
        at_hand.fault_of(&name, span, kind, hides)
    });
    let faults = faults.collect();
    Reading::new(at_hand.origin, Content::Resources(resource), faults)
}

impl From<ReferrerFault> for FileFaultKind {
    fn from(fault: ReferrerFault) -> Self {
        match fault {
            ReferrerFault::Damaged(fault) => Self::DamagedReferrer(fault),
            ReferrerFault::Unchecked(fault) => Self::UncheckedReferrer(fault),
        }
    }
}

fn hidden_by_fault_in(content: &xml::Content) -> Hides {
    match content {
        xml::Content::Osbd(..) => Hides::Links,
        xml::Content::Referrer(_) => Hides::Plays,
    }
}

fn xml_resource(at_hand: FileAtHand, name: Name, span: Span, content: xml::Content) -> Resources {
    let id = ResourceId::only_one_in(at_hand.file);
    match content {
        xml::Content::Osbd(stated_kind, record) => Resources::from(Osbd {
            stated_kind,
            version: Some(LATEST_VERSION),
            record: record.map(Into::into),
            ..Osbd::named(id, name, at_hand.origin, span)
        }),
        xml::Content::Referrer(content) => {
            let origin = at_hand.origin;
            Resources::from(Referrer {
                id,
                name,
                origin,
                data_file: at_hand.file,
                content,
                trace: None,
            })
        }
    }
}

/// A file that is too large is none of our business if its start shows other content. One that
/// cannot be read at all still counts as present under its name.
fn unread_xml(at_hand: FileAtHand, file: &SourceFile, stem: &str, error: ReadError) -> Reading {
    let head = file.open().and_then(|reader| reader.read_head(XML_HEAD_BYTES));
    let text = head.as_ref().map_or("".into(), |head| encoding_rs::UTF_8.decode(head).0);
    let Some(prefix) = xml::claimed_prefix(stem, &text) else {
        if head.is_ok() {
            return Reading::new(at_hand.origin, Content::Nothing, Vec::new());
        }
        return at_hand.only_fault(FileFaultKind::Unreadable(FileForm::Other, error), Hides::Level);
    };
    let source = xml::rejected(prefix, stem, Fault::of_whole_file(error.clone()));
    let kind = FileFaultKind::Unreadable(FileForm::Xml, error);
    let fault =
        at_hand.fault_of(&source.name, Span::NONE, kind, hidden_by_fault_in(&source.content));
    let resource = xml_resource(at_hand, source.name, Span::NONE, source.content);
    Reading::new(at_hand.origin, Content::Resources(resource), vec![fault])
}

/// Returns the reading of a source that gives no audio. The sound still counts as present.
fn refused_audio(
    at_hand: FileAtHand,
    name: Name,
    span: Span,
    kind: FileFaultKind,
    hides: Hides,
) -> Reading {
    let fault = at_hand.fault_of(&name, span, kind, hides);
    let sound =
        Sound::named(ResourceId::only_one_in(at_hand.file), name, at_hand.origin, Span::NONE);
    Reading::new(at_hand.origin, Content::Resources(sound.into()), vec![fault])
}

pub fn read_audio(at_hand: FileAtHand, file: &SourceFile, format: audio::Format) -> Reading {
    let platform = Some(match format {
        audio::Format::Wav => Platform::Windows,
        audio::Format::Aifc => Platform::Mac,
    });
    let at_hand = FileAtHand { origin: at_hand.origin.with_audio_for(platform), ..at_hand };
    let name = Name::of_file("SNDD", &file.stem());
    let reader = match file.open() {
        Ok(reader) => reader,
        Err(error) => {
            let kind = FileFaultKind::Unreadable(FileForm::Audio, error);
            return refused_audio(at_hand, name, Span::NONE, kind, Hides::Content);
        }
    };
    let read = |span| reader.read(span).map_err(Fault::of_whole_file);
    match audio::parse(format, reader.len(), read) {
        Ok(source) => {
            let truncation = source.truncation.map(|fault| {
                at_hand.fault_of(
                    &name,
                    fault.span,
                    FileFaultKind::TruncatedAudio(fault),
                    Hides::Nothing,
                )
            });
            let id = ResourceId::only_one_in(at_hand.file);
            let sound = Sound {
                audio: Some(source.audio),
                samples: Some(Samples {
                    place: at_hand.file.at(source.samples),
                    coding: source.coding,
                }),
                platform,
                header: source.description,
                loop_points: loop_points(&reader, source.samples, source.coding).map(Box::new),
                ..Sound::named(id, name, at_hand.origin, Span::NONE)
            };
            Reading::new(
                at_hand.origin,
                Content::Resources(sound.into()),
                Vec::from_iter(truncation),
            )
        }
        Err(audio::SourceFault::Refused(fault)) => refused_audio(
            at_hand,
            name,
            fault.span,
            FileFaultKind::AudioFile(fault),
            Hides::Nothing,
        ),
        Err(audio::SourceFault::Unplayable(fault)) => refused_audio(
            at_hand,
            name,
            fault.span,
            FileFaultKind::AudioFormat(fault),
            Hides::Nothing,
        ),
    }
}

/// Returns a WAV's loop points, if they leave out a part of its samples.
fn loop_points(reader: &Reader, samples: Span, coding: Coding) -> Option<LoopPoints> {
    if reader.len() - samples.len < recording::LEAST_BYTES_WITH_LOOP {
        return None;
    }
    let points = recording::parse(reader.len(), |span| reader.bytes(span)).ok()??.loop_points?;
    points.leave_out_part_of(coding.wav_frames(samples.len)?.into()).then_some(points)
}

pub fn read_foreign_audio(at_hand: FileAtHand, file: &SourceFile) -> Reading {
    let Some(fault) = audio::foreign_format(&extension_of(&file.path)) else {
        return Reading::new(at_hand.origin, Content::Nothing, Vec::new());
    };
    // `bell.mp3` stands for the `bell.aif` that groups ask for.
    let stem = file.stem();
    let stem = if stem.contains('.') { stem } else { format!("{stem}.aif") };
    let name = Name::of_file("SNDD", &stem);
    refused_audio(at_hand, name, Span::NONE, FileFaultKind::AudioFile(fault), Hides::Nothing)
}

pub fn read_script(at_hand: FileAtHand, file: &SourceFile, name: &str) -> Reading {
    let (content, error) = match file.read_whole(limits::SCRIPT_BYTES) {
        Ok(bytes) => (script::parse(&bytes), None),
        Err(error) => (script::Script::default(), Some(error)),
    };
    let detail = if error.is_some() { Detail::Nothing } else { Detail::Full };
    let faults = error.map(|error| {
        let kind = FileFaultKind::Unreadable(FileForm::Script, error);
        at_hand.fault_of(name.as_bytes(), Span::NONE, kind, Hides::Plays)
    });
    // The rules report a fault that stops the load, as they know whether a level runs the script.
    let unread = content.load_fault.as_ref().map(|_| (Reason::Unread, Hides::Plays));
    let id = ResourceId::only_one_in(at_hand.file);
    let script = Script { id, name: name.into(), origin: at_hand.origin, content, detail };
    let reading =
        Reading::new(at_hand.origin, Content::Script(script.into()), Vec::from_iter(faults));
    Reading { skipped: Vec::from_iter(unread), ..reading }
}

/// A patch to a texture or the like is read too, since its error loses the patches after it.
pub fn read_patch(at_hand: FileAtHand, file: &SourceFile) -> Reading {
    let stem = resource_stem(file);
    // The suffix gives away an OSBD whose tag is mistyped.
    let hides = if Kind::of_suffix(stem.as_bytes()).is_some() {
        Hides::Links
    } else if names::has_other_tag(&stem) || names::is_silent_binary(&stem) {
        Hides::Nothing
    } else if names::has_sound_tag(&stem) && !stem.starts_with("OSBD") {
        Hides::Plays
    } else {
        Hides::Links
    };
    let is_installed = at_hand.origin.reach == Reach::Installed;
    if hides == Hides::Nothing && !at_hand.origin.is_installed_from_package() {
        return Reading::new(at_hand.origin, Content::Nothing, Vec::new());
    }
    let target = Name::of_file("", &stem);
    let (content, error) = match file.read_whole(limits::PATCH_BYTES) {
        Ok(bytes) => (Some(patch::Patch::read(&bytes)), None),
        Err(error) => (None, Some(error).filter(|_| hides != Hides::Nothing)),
    };
    let fault = error.map(|error| {
        at_hand.fault_of(
            &target,
            Span::NONE,
            FileFaultKind::Unreadable(FileForm::Other, error),
            hides,
        )
    });
    let patch = Patch { file: at_hand.file, target, origin: at_hand.origin, content, hides };
    let reading =
        Reading::new(at_hand.origin, Content::Patch(Box::new(patch)), Vec::from_iter(fault));
    Reading {
        skipped: Vec::from_iter((!is_installed).then_some((Reason::Patch, hides))),
        ..reading
    }
}

pub fn read_mod_info(at_hand: FileAtHand, file: &SourceFile) -> Reading {
    match file.read_whole(limits::MOD_INFO_BYTES) {
        Ok(bytes) => {
            let parsed = mod_info::parse(&bytes);
            let faults = parsed.faults.into_iter().map(|fault| {
                let span = fault.span;
                let kind = FileFaultKind::Package(PackageFault::InfoValue(fault));
                at_hand.fault(span, kind, Hides::Nothing)
            });
            Reading::new(at_hand.origin, Content::ModInfo(parsed.info), faults.collect())
        }
        Err(error) => {
            at_hand.only_fault(FileFaultKind::Unreadable(FileForm::Other, error), Hides::Content)
        }
    }
}
