use std::f32::consts::TAU;

use super::*;
use crate::harness::fixture::Take;

/// ffmpeg made each seed from 4,410 frames of a sine of 441 Hz, at an eighth of full scale.
fn seed(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/corpus/recording/seed-{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn read_whole(file: &Vec<u8>) -> Result<(Format, Channels), RecordingFault> {
    let mut recording = Recording::open(file)?;
    let (mut all, mut batch) = (vec![Vec::new(); recording.format.channels.into()], Vec::new());
    while recording.read(&mut batch)? {
        all.iter_mut().zip(&batch).for_each(|(all, more)| all.extend(more));
    }
    Ok((recording.format, all))
}

fn fault_of(file: Vec<u8>) -> String {
    read_whole(&file).unwrap_err().to_string()
}

#[test]
fn each_format_gives_the_samples_that_went_in_with_no_delay() {
    let seeds = [
        ("mp3", "MP3", 4410),
        ("mp3-untagged", "MP3", 4655),
        ("flac", "FLAC", 4410),
        ("vorbis", "Vorbis", 4410),
        ("wav-u8", "8-bit PCM", 4410),
        ("wav-s24le", "24-bit PCM", 4410),
        ("wav-f32le", "32-bit float", 4410),
        ("wav-piped", "16-bit PCM", 4410),
        ("wav-alaw", "A-law", 4410),
        ("wav-adpcm_ms", "MS ADPCM", 6108),
        ("wav-adpcm_ima_wav", "IMA ADPCM", 6123),
        ("aiff-s16be", "16-bit PCM", 4410),
        ("aiff-f64be", "64-bit float", 4410),
        ("aiff-adpcm_ima_qt", "IMA4", 4416),
    ];
    for (name, codec, frames) in seeds {
        let (format, channels) = read_whole(&seed(name)).unwrap();
        assert_eq!(
            (format.to_string(), channels[0].len()),
            (format!("{codec}, mono, 44100 Hz"), frames)
        );
        for (frame, sample) in channels[0].iter().enumerate().take(4000).skip(200) {
            let expected = (TAU * frame as f32 / 100.0).sin() / 8.0;
            assert!((sample - expected).abs() < 0.015, "{name}, frame {frame}");
        }
    }
}

#[test]
fn the_channels_come_apart_in_either_byte_order() {
    let take = Take { bits: 24, ..Take::mono(8000, [0.5, -0.25]).with_right(-0.5) };
    for file in [take.wav(), take.aiff()] {
        assert_eq!(read_whole(&file).unwrap().1, [[0.5, -0.25], [-0.25, 0.125]]);
    }
}

#[test]
fn a_chunk_of_odd_size_may_have_its_pad_byte_or_not() {
    for chunk in [&b"note\x01\0\0\0a"[..], b"note\x01\0\0\0a\0"] {
        let mut file = Take::mono(8000, [0.5]).wav();
        file.splice(12..12, chunk.iter().copied());
        assert_eq!(read_whole(&file).unwrap().1, [[0.5]]);
    }
}

#[test]
fn a_recording_that_is_cut_short_is_damaged() {
    for name in ["mp3", "flac", "vorbis", "wav-s24le", "wav-adpcm_ms", "aiff-s16be"] {
        let mut file = seed(name);
        file.truncate(file.len() - file.len().min(2400) / 4);
        assert!(fault_of(file).starts_with("it is damaged"), "{name}");
    }
}

#[test]
fn samples_whose_size_was_never_filled_in_run_to_the_end_of_the_file() {
    let mut file = Take::mono(8000, [0.5, 0.25]).wav();
    file[40..44].fill(0);
    assert_eq!(read_whole(&file).unwrap().1, [[0.5, 0.25]]);
    file.splice(44.., *b"LIST\0\0\0\0");
    assert_eq!(fault_of(file), "it holds no audio");
}

#[test]
fn audio_past_the_stated_end_of_an_mp3_is_not_dropped_in_silence() {
    let with_tag = [seed("mp3"), b"TAG".into(), vec![0xFF; 125]].concat();
    assert_eq!(read_whole(&with_tag).unwrap().1[0].len(), 4410);
    assert!(fault_of(seed("mp3").repeat(3)).ends_with("it is several recordings in a row"));
}

#[test]
fn each_refusal_names_its_cause() {
    assert_eq!(fault_of(Vec::new()), "it holds no audio");
    assert_eq!(fault_of(Take::mono(8000, []).wav()), "it holds no audio");
    assert_eq!(fault_of(b"my notes".into()), "it is not WAV, AIFF, FLAC, MP3 or Ogg Vorbis");
    assert!(fault_of(b"version https://git-lfs".into()).contains("Git LFS pointer"));
    assert!(fault_of(seed("opus")).contains("cannot decode"));
    let three_channels = Take::mono(8000, [0.5]).with_right(1.0).with_right(1.0);
    assert!(fault_of(three_channels.wav()).starts_with("it has 3 channels"));
    assert!(fault_of(Take::mono(999, [0.5]).wav()).starts_with("its rate is 999 Hz"));
    let mut not_a_number = seed("wav-f32le");
    not_a_number.splice(not_a_number.len() - 4.., f32::NAN.to_le_bytes());
    assert!(fault_of(not_a_number).contains("not numbers"));
}

#[test]
fn a_recording_may_last_18_minutes_and_no_more() {
    let lasting = |frames: u32| {
        let mut file = Take::mono(1000, []).wav();
        file.splice(40.., (2 * frames).to_le_bytes());
        file.resize(file.len() + 2 * frames as usize, 0);
        Recording::open(&file).map(drop)
    };
    assert!(lasting(18 * 60_000).is_ok());
    assert!(matches!(lasting(18 * 60_000 + 1), Err(RecordingFault::TooLong)));
}
