use std::f64::consts::TAU;

use super::*;
use crate::audio::Decoder;
use crate::harness::fixture::Take;
use crate::harness::fixture::signal::{encode_adpcm, encode_ima4};

const PLAIN: Target = Target {
    channels: Some(1),
    rate: 22_050,
    joins: Joins { start: false, end: false, itself: false },
    mends_joins: false,
    loudness: None,
};
const LOOP: Target = Target { joins: Joins { start: true, end: true, itself: true }, ..PLAIN };
const PIECE: Target = Target { joins: Joins { start: true, end: true, itself: false }, ..PLAIN };
const ALL: [Encoding; 3] = [Encoding::Pcm, Encoding::MsAdpcm, Encoding::Ima4];

fn converted(take: &Take, target: Target) -> Converted {
    convert(&take.wav(), target, &ALL).unwrap()
}

fn decoded(coding: Coding, bytes: &[u8]) -> Vec<Vec<i16>> {
    let mut decoder = Decoder::new(coding, bytes.len() as u32, bytes).unwrap();
    let mut channels = vec![Vec::new(); decoder.channel_count()];
    while let Some(frames) = decoder.next_frames().unwrap() {
        channels.iter_mut().zip(frames.channels()).for_each(|(all, more)| all.extend(more));
    }
    channels
}

fn left(coded: &Coded) -> Vec<i16> {
    decoded(coded.coding, &coded.bytes).remove(0)
}

fn pcm(take: &Take, target: Target) -> Vec<i16> {
    left(&convert(&take.wav(), target, &[Encoding::Pcm]).unwrap().coded[0])
}

/// Says how far the samples lie from a wave at most, given its value at each frame with full scale
/// 1.
fn furthest(samples: &[i16], wave: impl Fn(f64) -> f64) -> f64 {
    let misses = (0..)
        .zip(samples)
        .map(|(frame, &sample)| f64::from(sample) - 32_768.0 * wave(frame.into()));
    misses.map(f64::abs).fold(0.0, f64::max)
}

fn squared_error(wanted: &[i16], got: &[i16]) -> f64 {
    wanted.iter().zip(got).map(|(&wanted, &got)| f64::from(wanted.abs_diff(got)).powi(2)).sum()
}

#[test]
fn a_tone_keeps_its_time_and_its_level_at_any_rate() {
    for rate in [8000, 11_025, 32_000, 44_100, 44_101, 48_000, 96_000] {
        let samples = pcm(&Take::tone(rate, 3000.0, 0.2), PLAIN);
        assert_eq!(samples.len(), 4410, "{rate}");
        let wave = |frame: f64| 0.25 * (TAU * 3000.0 * (frame + 200.0) / 22_050.0).sin();
        assert!(furthest(&samples[200..4200], wave) < 4.0, "{rate}");
    }
}

#[test]
fn nothing_above_the_new_nyquist_frequency_comes_back() {
    for (rate, hertz) in
        [(48_000, 11_030.0), (48_000, 11_200.0), (44_100, 15_000.0), (96_001, 40_000.0)]
    {
        let samples = pcm(&Take::tone(rate, hertz, 0.05), PLAIN);
        assert!(furthest(&samples[100..1000], |_| 0.0) < 8192.0 / 1000.0, "{hertz}");
    }
}

#[test]
fn audio_at_the_games_rate_keeps_every_sample() {
    let samples = [i16::MIN, i16::MAX, 0, -1, 1];
    let take = Take::mono(22_050, samples.map(|sample| f64::from(sample) / 32_768.0));
    assert_eq!(pcm(&take, PLAIN), samples);
}

#[test]
fn what_would_clip_is_turned_down() {
    let square =
        Take::mono(48_000, (0..4800).map(|frame| if frame % 200 < 100 { 0.999 } else { -0.999 }));
    let converted = converted(&square, PLAIN);
    assert_eq!(furthest(&left(&converted.coded[0]), |_| 0.0).round(), 31_785.0);
    assert!(converted.changes.held_down.is_some_and(|decibels| (1.0..2.5).contains(&decibels)));
}

#[test]
fn stereo_is_mixed_down_to_its_mean_unless_the_channels_cancel() {
    let tone = Take::tone(22_050, 441.0, 0.1);
    let wave = |frame: f64| 0.25 * (TAU * frame / 50.0).sin();
    assert!(
        furthest(&pcm(&tone.clone().with_right(0.5), PLAIN), |frame| 0.75 * wave(frame)) <= 1.0
    );
    assert!(furthest(&pcm(&tone.with_right(-1.0), PLAIN), wave) <= 1.0);
}

#[test]
fn mono_goes_into_both_channels() {
    for coded in
        converted(&Take::tone(44_100, 441.0, 0.1), Target { channels: Some(2), ..PLAIN }).coded
    {
        let channels = decoded(coded.coding, &coded.bytes);
        assert_eq!(channels[0], channels[1]);
        assert_eq!(coded.measurement.loudness.decibels().round(), -15.0);
    }
}

#[test]
fn a_loop_is_stretched_to_whole_cycles_in_each_coding() {
    // 50 cycles, which come to 2,296.875 frames.
    let take =
        Take::mono(48_000, (0..5000).map(|frame| 0.25 * (TAU * f64::from(frame) / 100.0).cos()));
    let expected = [(2298, 8.0), (2298, 200.0), (2304, 300.0)];
    for (coded, (frames, tolerance)) in converted(&take, LOOP).coded.iter().zip(expected) {
        assert_eq!((coded.measurement.frames, coded.measurement.seam), (frames, None));
        let wave = |frame: f64| 0.25 * (TAU * 50.0 * frame / frames as f64).cos();
        assert!(furthest(&left(coded), wave) < tolerance, "{:?}", coded.coding);
    }
}

#[test]
fn pieces_that_were_cut_from_one_recording_still_join() {
    let chord = |seconds: f64| {
        [220.0, 1370.0, 5100.0].map(|hertz| 0.2 * (TAU * hertz * seconds).sin()).iter().sum()
    };
    let piece = |frames: Range<u32>| {
        Take::mono(44_100, frames.map(|frame| chord(f64::from(frame) / 44_100.0)))
    };
    let joined = [pcm(&piece(0..3000), PIECE), pcm(&piece(3000..6000), PIECE)].concat();
    assert!(furthest(&joined, |frame| chord(frame / 22_050.0)) < 16.0);
}

#[test]
fn a_gap_or_a_click_is_kept_unless_it_is_to_be_mended() {
    let padded = Take::tone(48_000, 400.0, 0.25).padded(0.02, 0.05);
    let cut_short = Take::tone(48_000, 100.0, 0.2525);
    let mending = Target { mends_joins: true, ..LOOP };
    for (take, frames) in [(padded, 5512), (cut_short, 5568)] {
        assert!(converted(&take, LOOP).coded.iter().all(|coded| coded.measurement.seam.is_some()));
        let mended = converted(&take, mending);
        assert!(mended.coded.iter().all(|coded| coded.measurement.seam.is_none()));
        let samples = left(&mended.coded[0]);
        assert_eq!(samples.len(), frames);
        assert!(samples[0].abs_diff(samples[frames - 1]) < 1100);
    }
}

#[test]
fn only_the_end_of_a_piece_that_another_joins_is_cut() {
    let in_sound =
        Target { joins: Joins { end: true, ..Joins::default() }, mends_joins: true, ..PLAIN };
    let converted = converted(&Take::tone(22_050, 441.0, 0.2).padded(0.02, 0.04), in_sound);
    assert_eq!(converted.changes.cut, Some([0.0, 0.04]));
}

#[test]
fn loudness_is_matched_as_far_as_that_clips_nothing() {
    let loudness_of = |take: &Take, target| converted(take, target).coded[0].measurement.loudness;
    let tone = Take::tone(44_100, 441.0, 0.2);
    let wanted = loudness_of(&tone, PLAIN);
    let matching = Target { loudness: Some(wanted), ..PLAIN };
    assert_eq!(loudness_of(&tone.clone().scaled(0.1), matching), wanted);

    let mut with_spike = Take::tone(22_050, 441.0, 0.2).scaled(0.1);
    with_spike.channels[0][100] = 0.485;
    let changes = converted(&with_spike, matching).changes;
    assert_eq!(changes.matched.map(f32::round), Some(6.0));
    assert_eq!(converted(&tone.scaled(0.0), matching).changes, Changes::default());
}

/// Returns a voice of sorts: a buzz whose pitch and level move, in bursts.
fn bursts(frames: usize) -> Vec<i16> {
    let sample = |frame: usize| {
        let (time, decay) = (frame as f64 / 22_050.0, (frame % 1500) as f64 / 400.0);
        let partials =
            (1..12).map(f64::from).map(|n| (TAU * n * (120.0 + 90.0 * time) * time).sin() / n);
        (9000.0 * (-decay).exp() * partials.sum::<f64>()) as i16
    };
    (0..frames).map(sample).collect()
}

#[test]
fn the_encoders_are_cleaner_than_the_plain_ones_of_the_tests() {
    let samples = bursts(6400);
    let error = |coding, bytes: &[u8]| squared_error(&samples, &decoded(coding, bytes)[0]);
    let plain = [encode_adpcm(&samples, 1), encode_ima4(&samples, 1)];
    for (encoding, plain) in [Encoding::MsAdpcm, Encoding::Ima4].into_iter().zip(plain) {
        let (coding, bytes) = encoding.encode(std::slice::from_ref(&samples));
        assert!(error(coding, &bytes) < error(coding, &plain), "{encoding:?}");
    }
}

#[test]
fn ms_adpcm_has_no_padding_and_each_channel_is_coded_alone() {
    for frames in [1, 2, 3, 10, 1011, 1012, 1013, 1014, 5 * 1012 + 7] {
        let channels = [bursts(frames), bursts(frames + 300).split_off(300)];
        let round_trip = |channels: &[Vec<i16>]| {
            let (coding, bytes) = Encoding::MsAdpcm.encode(channels);
            decoded(coding, &bytes)
        };
        let stereo = round_trip(&channels);
        assert_eq!(stereo[0].len(), frames + usize::from(frames % 1012 == 1));
        for (together, alone) in stereo.iter().zip(channels.chunks(1)) {
            let mono = round_trip(alone).remove(0);
            assert_eq!(mono.len(), frames.next_multiple_of(2));
            assert_eq!(together[..frames], mono[..frames]);
        }
    }
}
