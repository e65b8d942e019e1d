use super::*;
use crate::formats::coding::Coding;
use crate::harness::decoding::{check, decode_whole, split};
use crate::harness::fixture::Signal;
use crate::harness::fixture::signal::{encode_adpcm, encode_ima4, encode_pcm};

const MONO_ADPCM: Coding = Coding::MsAdpcm { channels: 1, block_bytes: 512 };
const MONO_IMA4: Coding = Coding::Ima4 { channels: 1 };

/// Returns the same numbers on every run.
fn random_numbers() -> impl FnMut(usize) -> usize {
    let mut state = 1_u64;
    move |below| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % below
    }
}

fn tone(frames: usize) -> Vec<i16> {
    Signal::TONE.samples(frames)
}

fn measured(samples: &[i16]) -> Measurement {
    let bytes = encode_pcm(samples, 1);
    measure(Coding::Pcm { channels: 1 }, bytes.len() as u32, bytes.as_slice()).unwrap()
}

fn bad_byte(coding: Coding, bytes: &[u8]) -> (u32, DataFault) {
    match decode_whole(coding, bytes) {
        Err(DecodeError::Data { offset, fault }) => (offset, fault),
        other => panic!("expected bad data, got {other:?}"),
    }
}

/// The sums are of what libsndfile gives for the MS ADPCM, whose blocks use all seven predictors,
/// and of what ffmpeg gives for the IMA4.
#[test]
fn samples_equal_those_of_libsndfile_and_ffmpeg() {
    let seeds: [(&[u8], u32); 4] = [
        (include_bytes!("../../corpus/decoder/seed-adpcm-mono"), 0x95052315),
        (include_bytes!("../../corpus/decoder/seed-ima4-mono"), 0xD60EE027),
        (include_bytes!("../../corpus/decoder/seed-adpcm-stereo"), 0xC5D8293E),
        (include_bytes!("../../corpus/decoder/seed-ima4-stereo"), 0xFF2E7354),
    ];
    for (seed, sum) in seeds {
        let (coding, bytes) = split(seed).unwrap();
        let mut decoder = Decoder::new(coding, bytes.len() as u32, bytes).unwrap();
        let mut decoded = Vec::new();
        while let Some(frames) = decoder.next_frames().unwrap() {
            decoded.extend(frames.interleaved().flat_map(i16::to_le_bytes));
        }
        assert_eq!(crc32fast::hash(&decoded), sum, "{coding:?}");
    }
}

#[test]
fn the_lanes_agree_with_the_plain_decoder_on_random_blocks() {
    let mut random = random_numbers();
    for _ in 0..150 {
        let block_bytes = 7 + random(150);
        let mut input = vec![random(2) as u8, block_bytes as u8, 0];
        // Large codes drive the step and the samples to their limits; small ones keep them inside.
        let mask = [0xFF, 0x33][random(2)];
        input.extend((0..random(40 * block_bytes)).map(|_| random(256) as u8 & mask));
        check(&input);
    }
}

#[test]
fn the_meters_agree_with_plain_ones_wherever_a_batch_ends() {
    let mut random = random_numbers();
    for _ in 0..30 {
        let mut samples = vec![0; random(300)];
        for _ in 0..=random(2) {
            let amplitude = [400, 8000, 50_000][random(3)];
            samples.extend(Signal::Tone { amplitude }.samples(16_000 + random(500)));
            samples.extend(vec![0; random(300)]);
        }
        let channels = 1 + random(2);
        check(&[vec![3 + channels as u8, 0, 0], encode_pcm(&samples, channels)].concat());
    }
}

#[test]
fn a_short_last_block_gives_its_frames_if_it_has_a_header() {
    let bytes = encode_adpcm(&tone(5 * 1012), 1);
    let frames = |len| decode_whole(MONO_ADPCM, &bytes[..len]).unwrap()[0].len();
    assert_eq!(frames(4 * 512 + 6), 4 * 1012);
    assert_eq!(frames(4 * 512 + 7), 4 * 1012 + 2);
    assert_eq!(frames(4 * 512 + 8), 4 * 1012 + 4);
}

#[test]
fn the_first_bad_byte_is_found_in_any_batch() {
    let mut adpcm = vec![0; 100 * 512];
    adpcm[69 * 512] = 6;
    adpcm[70 * 512] = 7;
    adpcm[71 * 512] = 9;
    assert_eq!(bad_byte(MONO_ADPCM, &adpcm), (70 * 512, DataFault::Predictor(7)));

    let mut ima4 = vec![0; 1100 * 34];
    ima4[999 * 34 + 1] = 88;
    ima4[1000 * 34 + 1] = 89;
    assert_eq!(bad_byte(MONO_IMA4, &ima4), (1000 * 34 + 1, DataFault::StepIndex(89)));
}

#[test]
fn less_than_a_frame_is_bad_data() {
    assert_eq!(bad_byte(MONO_ADPCM, &[0; 6]), (0, DataFault::NoFrames));
    assert_eq!(bad_byte(Coding::Ima4 { channels: 2 }, &[0; 67]), (0, DataFault::NoFrames));
    assert_eq!(bad_byte(Coding::Pcm { channels: 2 }, &[0; 3]), (0, DataFault::NoFrames));
}

#[test]
fn the_short_form_is_told_apart_by_its_bytes() {
    // At 1,062 frames and at 17 whole blocks, MS ADPCM has the size of whole IMA4 packets.
    for frames in [64, 128, 1062, 1088, 5000, 17 * 1012] {
        for (signal, channels) in [(Signal::TONE, 1), (Signal::TONE, 2), (Signal::Silence, 1)] {
            let identify =
                |bytes: Vec<u8>| short_form::identify(&bytes, bytes.len() as u32, channels);
            let samples = signal.samples(frames);
            assert_eq!(identify(encode_ima4(&samples, channels.into())), Coding::Ima4 { channels });
            if signal != Signal::Silence && frames > 64 {
                let demo = Coding::MsAdpcm { channels, block_bytes: 512 * u16::from(channels) };
                assert_eq!(identify(encode_adpcm(&samples, channels.into())), demo, "{frames}");
            }
        }
    }
}

#[test]
fn damage_to_the_short_form_is_found_in_either_coding() {
    let short_form = Coding::Compressed { channels: 1 };
    let mut mac = encode_ima4(&tone(640), 1);
    mac[3 * 34 + 1] = 127;
    assert_eq!(bad_byte(short_form, &mac), (3 * 34 + 1, DataFault::StepIndex(127)));
    let mut demo = encode_adpcm(&tone(4048), 1);
    demo[1024] = 200;
    assert_eq!(bad_byte(short_form, &demo), (1024, DataFault::Predictor(200)));
}

#[test]
fn silence_may_have_dither_and_an_offset() {
    assert!(measured(&[1000, 1032, 1016]).is_silent);
    assert!(!measured(&[1000, 1033, 1016]).is_silent);
}

#[test]
fn clipping_is_runs_of_three_at_one_end_of_the_scale() {
    assert_eq!(measured(&[0, 32_767, 32_767, 32_767]).clipped_share, 0.75);
    assert_eq!(measured(&[0, -32_767, -32_768, -32_767]).clipped_share, 0.75);
    assert_eq!(measured(&[0, 32_767, 32_767, -32_768]).clipped_share, 0.0);
}

#[test]
fn loudness_ignores_padding_and_an_offset() {
    // A sine of amplitude 8,000 is 15.3 dB below full scale.
    assert_eq!(measured(&tone(2205)).loudness.decibels(), -15.3);
    assert_eq!(measured(&[tone(2205), vec![0; 9000]].concat()).loudness.decibels(), -15.3);
    let raised: Vec<_> = tone(2205).iter().map(|sample| sample + 20_000).collect();
    assert_eq!(measured(&raised).loudness.decibels(), -15.3);
    assert_eq!(measured(&[0; 10]).loudness.decibels(), -100.0);
}

#[test]
fn a_gap_is_silence_at_the_join_of_a_sound_that_has_no_rests() {
    let seam = |parts: &[Vec<i16>]| measured(&parts.concat()).seam;
    let level = |frames| vec![8000; frames];
    assert_eq!(
        seam(&[vec![0; 10], level(3000), vec![0; 100]]),
        Some(Seam::Gap { leading: 10, trailing: 100 })
    );
    assert_eq!(seam(&[tone(3000), vec![0; 100]]), None, "too short to hear");
    assert_eq!(seam(&[tone(3000), vec![0; 5513]]), None, "long enough to be meant");
    assert_eq!(seam(&[tone(3000), vec![0; 300], tone(3000), vec![0; 500]]), None, "a rhythm");
    assert_eq!(seam(&[tone(3000), vec![300; 441], vec![0; 500]]), None, "it fades out");
}

#[test]
fn a_click_is_a_jump_far_larger_than_any_step() {
    let cut = Signal::CutAtItsPeak.samples(3000);
    assert!(matches!(measured(&cut).seam, Some(Seam::Click { jump: 7900..=8000 })));
    assert_eq!(measured(&tone(3000)).seam, None);
    let saw: Vec<_> = (0..3000).map(|frame| frame % 100 * 100).collect();
    assert_eq!(measured(&saw).seam, None);
}
