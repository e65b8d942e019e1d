//! Decoding and judging audio, beside ffmpeg decoding the same file.

use std::fs::{self, File};
use std::io::{Seek, SeekFrom, Write};
use std::path::Path;

use osbd_lint::harness::fixture::signal::{self, ADPCM_BLOCK_FRAMES};
use osbd_lint::harness::fixture::{Signal, Sound};
use osbd_lint::harness::stock;

use crate::timing::{Case, Figures, Result, Target, measure, print_heading};

const ROUNDS: usize = 5;
const SOUND_BYTES: usize = 100_000_000;

/// A tone with noise on it, so that the codes vary as a recording's do. It fills whole blocks and
/// whole packets.
fn recording() -> Vec<i16> {
    let mut state = 1_u32;
    let mut samples = Signal::TONE.samples(160 * ADPCM_BLOCK_FRAMES);
    for sample in &mut samples {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        *sample += (state >> 22) as i16 - 512;
    }
    samples
}

/// Our figures and then ffmpeg's, each on one thread.
fn compare(linter: &Path, coding: &str, path: &str, file: &[u8]) -> Result<[Figures; 2]> {
    fs::write(path, file)?;
    let ours = Case::of(&format!("100 MB of {coding}, one thread"), linter)
        .with([path, "--threads=1", "--deny-warnings"])
        .printing("the audio of 1 SNDD")?;
    let ffmpeg = Case::of("ffmpeg, decoding the same", "ffmpeg")
        .with(["-v", "error", "-threads", "1", "-i", path, "-f", "null", "-"]);
    let figures = measure(ROUNDS, [ours, ffmpeg])?;
    fs::remove_file(path)?;
    Ok(figures)
}

/// Writes the stock-sized game, with `adpcm` in each of the holes that stand for its sounds.
fn write_game(folder: &Path, adpcm: &[u8]) -> Result<()> {
    let game = stock::game(1);
    game.write(folder)?;
    let sound = &adpcm[..stock::AUDIO_BYTES as usize];
    for (name, written) in game.files.iter().filter(|(name, _)| name.ends_with(".raw")) {
        let mut raw = File::options().write(true).open(folder.join(name))?;
        let holes = raw.metadata()?.len() - raw.seek(SeekFrom::Start(written.len() as u64))?;
        for _ in 0..holes / u64::from(stock::AUDIO_BYTES) {
            raw.write_all(sound)?;
        }
    }
    Ok(())
}

fn time_game(linter: &Path, adpcm: &[u8]) -> Result<()> {
    let folder = "with-audio";
    write_game(Path::new(folder), adpcm)?;
    let case = Case::of("Stock-sized game, with `--audio`", linter).with([folder, "--audio"]);
    measure(ROUNDS, [case.printing("the audio of 7386 SNDDs")?])?;
    Ok(fs::remove_dir_all(folder)?)
}

pub fn run(linter: &Path) -> Result<Vec<Target>> {
    let samples = recording();
    let adpcm = signal::encode_adpcm(&samples, 1);
    let repeated = |coded: &[u8]| coded.repeat(SOUND_BYTES.div_ceil(coded.len()));

    print_heading();
    let wav = Sound::MONO.wav_of(&repeated(&adpcm));
    let [ours, ffmpeg] = compare(linter, "MS ADPCM", "SNDDlong.aif.wav", &wav.bytes)?;
    let aifc = Sound::MONO.aifc_of(&repeated(&signal::encode_ima4(&samples, 1)));
    compare(linter, "IMA4", "SNDDlong.aif.aif", &aifc.bytes)?;
    let wav = Sound::PCM.wav_of(&repeated(&signal::encode_pcm(&samples, 1)));
    compare(linter, "PCM", "SNDDlong.aif.wav", &wav.bytes)?;
    time_game(linter, &adpcm)?;
    Ok(vec![
        Target::ratio("MS ADPCM, times ffmpeg", &ours, &ffmpeg, 0.2),
        Target::memory("Its peak memory in MiB", &ours, 64.0),
    ])
}
