//! The benchmark of decoding. Run it through `ci/bench-audio`.
//!
//! Whole processes run in turns, and the medians of their processor times are compared, which a
//! busy machine disturbs less than the clock. The exit code is 1 if a target is missed.

use std::error::Error;
use std::fs::{self, File};
use std::io::{Seek, SeekFrom, Write};
use std::path::Path;
use std::process::{Command, ExitCode};

use osbd_lint::harness::fixture::signal::{self, ADPCM_BLOCK_FRAMES};
use osbd_lint::harness::fixture::{Signal, Sound};
use osbd_lint::harness::stock;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const ROUNDS: usize = 7;
const SOUND_BYTES: usize = 100_000_000;
const LEAST_SPEEDUP: f64 = 5.0;
const MOST_MIB: f64 = 64.0;

/// What GNU time says of a run.
#[derive(Clone, Copy)]
struct Cost {
    processor_seconds: f64,
    clock_seconds: f64,
    peak_mib: f64,
}

/// Runs a command, which must succeed and print `expected`.
fn cost_of(command: &[&str], expected: &str) -> Result<Cost> {
    let output = Command::new("time").args(["-f", "%U %S %e %M"]).args(command).output()?;
    if !output.status.success() || !String::from_utf8(output.stdout)?.contains(expected) {
        return Err(format!("{command:?} failed, or did not print {expected:?}").into());
    }
    let report = String::from_utf8(output.stderr)?;
    let figures = report.split_whitespace().map(|word| Ok(word.parse()?));
    let [user, system, clock_seconds, kib] = figures.collect::<Result<Vec<f64>>>()?[..] else {
        return Err(format!("`time` printed {report:?}").into());
    };
    Ok(Cost { processor_seconds: user + system, clock_seconds, peak_mib: kib / 1024.0 })
}

fn median(mut costs: Vec<Cost>) -> Cost {
    costs.sort_by(|one, other| one.processor_seconds.total_cmp(&other.processor_seconds));
    costs[costs.len() / 2]
}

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

/// Prints a row of the table, and says whether the sound met the targets for MS ADPCM.
fn compare(linter: &str, coding: &str, path: &Path, file: &[u8]) -> Result<bool> {
    fs::write(path, file)?;
    let path = path.to_str().ok_or("the scratch folder's name is not UTF-8")?;
    let mut ours = Vec::new();
    let mut ffmpegs = Vec::new();
    for _ in 0..ROUNDS {
        ours.push(cost_of(
            &[linter, path, "--threads=1", "--deny-warnings"],
            "the audio of 1 SNDD",
        )?);
        let ffmpeg = ["ffmpeg", "-v", "error", "-threads", "1", "-i", path, "-f", "null", "-"];
        ffmpegs.push(cost_of(&ffmpeg, "")?);
    }
    fs::remove_file(path)?;
    let Cost { processor_seconds, peak_mib, .. } = median(ours);
    let ffmpeg_seconds = median(ffmpegs).processor_seconds;
    let speedup = ffmpeg_seconds / processor_seconds;
    println!(
        "| {coding} | {processor_seconds:.2} s | {ffmpeg_seconds:.2} s | {speedup:.1} | {peak_mib:.1} MiB |"
    );
    Ok(speedup >= LEAST_SPEEDUP && peak_mib <= MOST_MIB)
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

fn time_game(linter: &str, folder: &Path, adpcm: &[u8]) -> Result<()> {
    write_game(folder, adpcm)?;
    let path = folder.to_str().ok_or("the scratch folder's name is not UTF-8")?;
    let runs = (0..ROUNDS).map(|_| cost_of(&[linter, path, "--audio"], "the audio of 7386 SNDDs"));
    let Cost { processor_seconds, clock_seconds, peak_mib } = median(runs.collect::<Result<_>>()?);
    println!(
        "\n`--audio` on a stock-sized game: {processor_seconds:.2} s of processor time, \
         {clock_seconds:.2} s by the clock, {peak_mib:.1} MiB."
    );
    Ok(fs::remove_dir_all(folder)?)
}

fn main() -> Result<ExitCode> {
    let [_, linter, scratch] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: bench-audio BINARY SCRATCH-FOLDER".into());
    };
    let scratch = Path::new(scratch);
    fs::create_dir_all(scratch)?;
    let samples = recording();
    let adpcm = signal::encode_adpcm(&samples, 1);
    let repeated = |coded: &[u8]| coded.repeat(SOUND_BYTES.div_ceil(coded.len()));

    println!("| 100 MB of | osbd-lint | ffmpeg | Times as fast | Peak memory |");
    println!("|---|---|---|---|---|");
    let wav = scratch.join("SNDDlong.aif.wav");
    let is_met = compare(linter, "MS ADPCM", &wav, &Sound::MONO.wav_of(&repeated(&adpcm)).bytes)?;
    let ima4 = Sound::MONO.aifc_of(&repeated(&signal::encode_ima4(&samples, 1)));
    compare(linter, "IMA4", &scratch.join("SNDDlong.aif.aif"), &ima4.bytes)?;
    let pcm = Sound::PCM.wav_of(&repeated(&signal::encode_pcm(&samples, 1)));
    compare(linter, "PCM", &wav, &pcm.bytes)?;
    time_game(linter, &scratch.join("game"), &adpcm)?;

    let verdict = if is_met { "met" } else { "MISSED" };
    println!(
        "\nMS ADPCM at least {LEAST_SPEEDUP} times as fast, within {MOST_MIB} MiB: {verdict}."
    );
    Ok(if is_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
