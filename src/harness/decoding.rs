//! Defines the `decoder` fuzz target: the fast decoder and the streaming meters against plain ones.

use fearless_simd::Level;

use crate::audio::{self, DecodeError, Decoder, Measurement, Seam, adpcm};
use crate::formats::coding::Coding;

/// The first byte picks the coding and the channels, the next two a block size.
pub fn check(data: &[u8]) {
    let Some((coding, bytes)) = split(data) else { return };
    if let Coding::MsAdpcm { channels, block_bytes } = coding {
        assert_lanes_agree(bytes, block_bytes.into(), channels.into());
    }
    let measured = audio::measure(coding, bytes.len() as u32, bytes);
    match decode_whole(coding, bytes) {
        Ok(channels) => assert_measured(&measured.expect("it decodes"), &channels),
        Err(DecodeError::Data { offset, .. }) => {
            assert!(offset == 0 || (offset as usize) < bytes.len(), "{offset} is outside");
            assert!(measured.is_err());
        }
        Err(other) => panic!("{other}"),
    }
}

/// Returns the coding that an input of the target starts with, and the coded bytes.
pub(crate) fn split(data: &[u8]) -> Option<(Coding, &[u8])> {
    let (&[choice, low, high], bytes) = data.split_first_chunk()?;
    let channels = 1 + choice % 2;
    let block_bytes = u16::from_le_bytes([low, high]).clamp(7 * u16::from(channels), 32_768);
    let coding = match choice / 2 % 4 {
        0 => Coding::MsAdpcm { channels, block_bytes },
        1 => Coding::Ima4 { channels },
        2 => Coding::Pcm { channels },
        _ => Coding::Compressed { channels },
    };
    Some((coding, bytes))
}

/// Returns all the samples of each channel.
pub(crate) fn decode_whole(coding: Coding, bytes: &[u8]) -> Result<Vec<Vec<i16>>, DecodeError> {
    let mut decoder = Decoder::new(coding, bytes.len() as u32, bytes)?;
    let mut channels = vec![Vec::new(); decoder.channel_count()];
    while let Some(frames) = decoder.next_frames()? {
        for (whole, samples) in channels.iter_mut().zip(frames.channels()) {
            whole.extend(samples);
        }
    }
    Ok(channels)
}

fn assert_lanes_agree(bytes: &[u8], block_bytes: usize, channels: usize) {
    // Few inputs would have a valid predictor in every block.
    let mut bytes = bytes.to_vec();
    for block in bytes.chunks_mut(block_bytes) {
        block.iter_mut().take(channels).for_each(|predictor| *predictor %= 7);
    }
    let blocks = adpcm::Blocks::new(&bytes, block_bytes, channels).expect("predictors are valid");
    let mut plain = Vec::new();
    let mut fast = Vec::new();
    for channel in 0..channels {
        blocks.decode_plainly(channel, &mut plain);
        for level in [Level::new(), Level::baseline()] {
            blocks.decode_in_lanes(level, channel, &mut fast);
            assert!(fast == plain, "{level:?} differs on channel {channel}");
        }
    }
}

fn assert_measured(measured: &Measurement, channels: &[Vec<i16>]) {
    let frames = channels[0].len();
    assert_eq!(measured.frames, frames as u64);
    let is_silent = |samples: &Vec<i16>| {
        samples
            .iter()
            .max()
            .zip(samples.iter().min())
            .is_some_and(|(high, low)| high.abs_diff(*low) <= 32)
    };
    assert_eq!(measured.is_silent, channels.iter().all(is_silent));

    let clipped = channels.iter().map(|samples| clipped_samples(samples)).fold(0, usize::max);
    assert_eq!(measured.clipped_share, (clipped as f64 / frames as f64) as f32);

    let decibels = 10.0 * (loudest_mean_square(channels) / 32_768_f64.powi(2)).log10();
    if decibels > -90.0 {
        assert!((f64::from(measured.loudness.decibels()) - decibels).abs() < 0.06, "{decibels} dB");
    }
    let measured_gap = measured.seam.filter(|seam| matches!(seam, Seam::Gap { .. }));
    assert_eq!(measured_gap, gap(channels));
}

fn clipped_samples(samples: &[i16]) -> usize {
    let side = |sample: i16| i32::from(sample) / 32_767;
    let runs = samples.chunk_by(|&sample, &next| side(sample) == side(next));
    runs.filter(|run| run.len() >= 3 && side(run[0]) != 0).map(<[i16]>::len).sum()
}

fn loudest_mean_square(channels: &[Vec<i16>]) -> f64 {
    let deviation = |window: &[i16]| {
        let values = window.iter().copied().map(f64::from);
        let mean = values.clone().sum::<f64>() / window.len() as f64;
        values.map(|value| (value - mean).powi(2)).sum::<f64>()
    };
    let window_before = |end: usize| {
        let window = end.saturating_sub(2205)..end.min(channels[0].len());
        channels.iter().map(|samples| deviation(&samples[window.clone()])).sum::<f64>()
    };
    let ends = (441..channels[0].len() + 441).step_by(441);
    ends.map(window_before).fold(0.0, f64::max) / (2205 * channels.len()) as f64
}

fn gap(channels: &[Vec<i16>]) -> Option<Seam> {
    let frames = channels[0].len();
    let is_loud =
        |frame: &usize| channels.iter().any(|samples| samples[*frame].unsigned_abs() > 64);
    let loud: Vec<_> = (0..frames).filter(is_loud).collect();
    let body = *loud.first()?..loud.last()? + 1;
    let longest_rest = loud.windows(2).map(|pair| pair[1] - pair[0] - 1).fold(0, usize::max);
    let gap = frames - body.len();
    if !(110..=5512).contains(&gap) || gap <= 2 * longest_rest || body.len() < 2205 {
        return None;
    }
    let rms = |start: usize, len: usize| {
        let samples = channels.iter().flat_map(|samples| &samples[start..][..len]);
        let energy: f64 = samples.map(|&sample| f64::from(sample).powi(2)).sum();
        (energy / (len * channels.len()) as f64).sqrt()
    };
    let edges = rms(body.start, 441).min(rms(body.end - 441, 441));
    let body_rms = rms(0, frames) * (frames as f64 / body.len() as f64).sqrt();
    let seam = Seam::Gap { leading: body.start as u32, trailing: (frames - body.end) as u32 };
    (edges >= 328.0 && edges >= body_rms / 4.0).then_some(seam)
}
