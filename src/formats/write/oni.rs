//! Writes an OSBD or a SNDD as a `.oni` file, laid out as OniSplit lays it out.

use super::fields::{self, Part, Scalar};
use crate::formats::coding::{ADPCM_COEFFICIENTS, Coding, adpcm_block_frames};
use crate::formats::container::{
    BLOCK_ALIGNMENT, HEADER_BYTES, MAC_CHECKSUM, PREAMBLE_BYTES, RECORD_SIZES, WINDOWS_CHECKSUM,
    res_id,
};
use crate::formats::osbd::{LATEST_VERSION, Record};
use crate::formats::sndd::{
    Audio, LONG_FLAG_WAVE_HEADER, SHORT_FLAG_COMPRESSED, SHORT_FLAG_STEREO,
};
use crate::formats::wave::{EXTENSION_BYTES, EXTENSION_START};
use crate::formats::{NAME_BYTES, Name, Tag};

/// The raw block starts with this many unused bytes, as an offset of 0 stands for no data.
const RAW_START: u32 = 32;

/// Returns the name of the file that gives a resource this name.
pub fn file_name(name: &Name) -> String {
    format!("{}.oni", name.file_stem())
}

pub fn osbd(name: &Name, record: &Record) -> Vec<u8> {
    let mut body = LATEST_VERSION.to_le_bytes().to_vec();
    for part in fields::parts(record) {
        match part {
            Part::Start(_, Some(count)) => body.extend(count.value.to_le_bytes()),
            Part::Value(_, field) => match field.value {
                Scalar::Integer(value, _) => body.extend(value.to_le_bytes()),
                Scalar::Float(value) => body.extend(value.to_le_bytes()),
                Scalar::Name(name) => {
                    body.extend(name.iter().chain(std::iter::repeat(&0)).take(NAME_BYTES as usize));
                }
            },
            Part::Start(_, None) | Part::End(..) => {}
        }
    }
    let Tag(tag) = record.kind().tag().reversed();
    let chunk = [&tag, &size_of(&body).to_le_bytes(), body.as_slice()].concat();
    single(WINDOWS_CHECKSUM, Tag(*b"OSBD"), name, &[], &chunk)
}

/// Returns the file of a SNDD. IMA4 gets the Mac's form, and any other coding that of Windows.
pub fn sndd(name: &Name, audio: Audio, coding: Coding, samples: &[u8]) -> Vec<u8> {
    let duration = (audio.duration as u16).to_le_bytes();
    let (checksum, description) = match coding {
        Coding::Ima4 { channels } => {
            let flags = SHORT_FLAG_COMPRESSED | if channels == 2 { SHORT_FLAG_STEREO } else { 0 };
            (MAC_CHECKSUM, [&flags.to_le_bytes()[..], &duration, &[0; 2]].concat())
        }
        _ => {
            let flags = LONG_FLAG_WAVE_HEADER.to_le_bytes();
            (WINDOWS_CHECKSUM, [&flags[..], &wave_header(audio, coding), &duration].concat())
        }
    };
    single(checksum, Tag(*b"SNDD"), name, &description, samples)
}

fn wave_header(audio: Audio, coding: Coding) -> Vec<u8> {
    let channels = audio.channels.unwrap_or(1);
    let (format, block_bytes, block_frames, bits) = match coding {
        Coding::MsAdpcm { block_bytes, .. } => {
            (2_u16, block_bytes, adpcm_block_frames(block_bytes.into(), channels), 4_u16)
        }
        _ => (1, u16::from(channels).saturating_mul(2), None, 16),
    };
    let bytes_per_second =
        audio.rate.saturating_mul(block_bytes.into()).checked_div(block_frames.unwrap_or(1));
    let mut header = [format.to_le_bytes(), u16::from(channels).to_le_bytes()].concat();
    header.extend([audio.rate, bytes_per_second.unwrap_or(0)].map(u32::to_le_bytes).concat());
    header.extend([block_bytes, bits].map(u16::to_le_bytes).concat());
    if let Some(frames) = block_frames {
        let counts = [EXTENSION_BYTES as u16, frames as u16, ADPCM_COEFFICIENTS.len() as u16];
        header.extend(counts.map(u16::to_le_bytes).concat());
        header.extend(
            ADPCM_COEFFICIENTS.as_flattened().iter().flat_map(|weight| weight.to_le_bytes()),
        );
    }
    header.resize(EXTENSION_START.saturating_add(EXTENSION_BYTES) as usize, 0);
    header
}

fn size_of(bytes: &[u8]) -> u32 {
    bytes.len() as u32
}

/// Returns a file of one instance, whose `description` is followed by the size and the offset of
/// `raw`.
fn single(checksum: u64, tag: Tag, name: &Name, description: &[u8], raw: &[u8]) -> Vec<u8> {
    let words =
        |words: &[u32]| -> Vec<u8> { words.iter().flat_map(|word| word.to_le_bytes()).collect() };
    let aligned = |size: u32| size.next_multiple_of(BLOCK_ALIGNMENT);
    let instance =
        [&words(&[res_id(0), 0]), description, &words(&[size_of(raw), RAW_START])].concat();
    let descriptor =
        [&tag.reversed().0[..], &words(&[PREAMBLE_BYTES, 0, size_of(&instance), 0])].concat();

    let names_size = size_of(name).saturating_add(1);
    let data_size = aligned(size_of(&instance));
    let names_offset = aligned(HEADER_BYTES.saturating_add(size_of(&descriptor)));
    let data_offset = aligned(names_offset.saturating_add(names_size));
    let raw_offset = data_offset.saturating_add(data_size);
    let raw_size = RAW_START.saturating_add(size_of(raw));

    let mut file =
        [&checksum.to_le_bytes()[..], &Tag(*b"VR32").reversed().0, &RECORD_SIZES].concat();
    file.extend(words(&[
        1,
        0,
        0,
        data_offset,
        data_size,
        names_offset,
        names_size,
        raw_offset,
        raw_size,
    ]));
    let raw_start = raw_offset.saturating_add(RAW_START);
    let blocks: [(u32, &[u8]); 4] = [
        (HEADER_BYTES, &descriptor),
        (names_offset, name),
        (data_offset, &instance),
        (raw_start, raw),
    ];
    for (offset, block) in blocks {
        file.resize(offset as usize, 0);
        file.extend(block);
    }
    file
}

#[cfg(test)]
#[expect(clippy::indexing_slicing, reason = "a panic fails the test")]
mod tests {
    use super::*;
    use crate::formats::Bytes;
    use crate::formats::osbd::chunk;
    use crate::formats::sndd::Codec;

    macro_rules! made_by_onisplit {
        ($path:literal) => {
            include_bytes!(concat!("../../../corpus/samples/mod/80100Horn/oni/", $path))
        };
    }

    #[test]
    fn an_osbd_has_the_bytes_that_onisplit_gave_it() {
        let files: [(&str, &[u8]); 2] = [
            ("OSBDhorn.amb", made_by_onisplit!("common/level0_Final/OSBDhorn.amb.oni")),
            ("OSBDhorn.grp", made_by_onisplit!("common/level0_Final/OSBDhorn.grp.oni")),
        ];
        for (name, file) in files {
            let raw = &file[0xC0..];
            let record = chunk::decode(Bytes::new(raw, 0), size_of(raw)).record.unwrap();
            assert_eq!(osbd(&name.into(), &record), file);
        }
    }

    fn mono(codec: Codec, duration: u32) -> Audio {
        Audio { codec, channels: Some(1), rate: 22_050, duration, size: 0 }
    }

    #[test]
    fn a_mac_sndd_has_the_bytes_that_onisplit_gave_it() {
        let file = made_by_onisplit!("mac_only/level0_Final/SNDDhorn.aif.oni");
        let audio = mono(Codec::Compressed, 2);
        assert_eq!(
            sndd(&"SNDDhorn.aif".into(), audio, Coding::Ima4 { channels: 1 }, &file[0xC0..]),
            file
        );
    }

    /// The bytes from 0x08 to 0x44 are those that OniGalore's pages `OBD:SNDD` and `OBD:SNDD/wav`
    /// give for the retail game's `comguy_dth2.aif`.
    #[test]
    fn a_windows_sndd_has_the_fields_of_a_retail_one() {
        let retail =
            b"\x08\0\0\0\x02\0\x01\0\x22\x56\0\0\x93\x2B\0\0\0\x02\x04\0\x20\0\xF4\x03\x07\0\
            \0\x01\0\0\0\x02\0\xFF\0\0\0\0\xC0\0\x40\0\xF0\0\0\0\xCC\x01\x30\xFF\x88\x01\x18\xFF\
            \x37\0\x56\x28\0\0";
        let coding = Coding::MsAdpcm { channels: 1, block_bytes: 512 };
        let file =
            sndd(&"SNDDcomguy_dth2.aif".into(), mono(Codec::MsAdpcm, 55), coding, &[0; 10_326]);
        assert_eq!(&file[0x80..][0x08..0x44], retail);
    }

    #[test]
    fn a_file_name_gives_the_name_back() {
        let name = Name::from("SNDDa/b 100%.aif");
        assert_eq!(file_name(&name), "SNDDa%2Fb 100%25.aif.oni");
        assert_eq!(Name::of_file("SNDD", file_name(&name).trim_end_matches(".oni")), name);
    }
}
