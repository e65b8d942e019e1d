//! `build`, beside ffmpeg converting the same recordings.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use osbd_lint::harness::fixture::{Ambient, Edition, Group, Resource, Take, Tree};

use crate::timing::{Case, Result, Target, measure, median, print_heading};

const ROUNDS: usize = 3;
pub const TAKES: usize = 150;
/// Debian's `alsa-utils` has eight recordings of a voice, and one of noise.
const SPEECH_FOLDER: &str = "/usr/share/sounds/alsa";
const FFMPEG: &str = "ffmpeg -v error -y -threads 1";
const TO_GAME: &str = "-ac 1 -ar 22050 -c:a";

pub fn output_of(command: &mut Command) -> Result<Vec<u8>> {
    let output = command.output()?;
    if !output.status.success() {
        return Err(format!("{command:?}: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok(output.stdout)
}

pub fn shell(line: &str) -> Result<Vec<u8>> {
    output_of(Command::new("sh").args(["-ec", line]))
}

fn speech() -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(SPEECH_FOLDER)? {
        paths.extend(Some(entry?.path()).filter(|path| !path.ends_with("Noise.wav")));
    }
    paths.sort();
    Ok(paths)
}

/// Writes so many lines of dialogue, each a copy of `recording`, with their records.
pub fn write_dub(folder: &str, recording: &str, count: usize) -> Result<()> {
    let mut records = Tree::default();
    fs::create_dir_all(folder)?;
    for number in 0..count {
        let key = format!("line{number}");
        let ambient =
            Resource::osbd(&format!("{key}.amb"), Ambient { flags: 2, ..Ambient::of(&key) });
        let group = Resource::osbd(&format!("{key}.grp"), Group::of([format!("{key}.aif")]));
        records.add_source("", &ambient, Edition::Windows).add_source("", &group, Edition::Windows);
        fs::copy(recording, format!("{folder}/{key}.wav"))?;
    }
    Ok(records.write(Path::new(folder))?)
}

/// Writes so many seconds of the first speech, again and again, at 48 kHz in 24-bit stereo.
pub fn write_take(path: &str, seconds: u32) -> Result<()> {
    let first = &speech()?[0];
    shell(&format!(
        "{FFMPEG} -stream_loop -1 -i {} -t {seconds} -ac 2 -c:a pcm_s24le {path}",
        first.display()
    ))?;
    Ok(())
}

pub fn building(name: &str, linter: &Path, folder: &str, more: &[&str]) -> Result<Case> {
    let case =
        Case::of(name, linter).with(["build", folder, "--standalone", "--deny-warnings", "-o"]);
    case.with([format!("80100{folder}.zip")]).with(more).printing("Wrote 80100")
}

fn time_dubs(linter: &Path) -> Result<[Target; 4]> {
    write_take("take.wav", 4)?;
    write_dub("Dub", "take.wav", TAKES)?;
    write_dub("Large", "take.wav", 10 * TAKES)?;
    // The takes are all alike, so ffmpeg's time for a tenth of them is a tenth of its time for all.
    let each = format!(
        "for take in Dub/*0.wav; do {FFMPEG} -i $take {TO_GAME} adpcm_ms out.wav {TO_GAME} adpcm_ima_qt out.aif; done"
    );
    let [ours, large, ffmpeg] = measure(
        ROUNDS,
        [
            building("150 takes of 4 s, for both platforms", linter, "Dub", &[])?,
            building("1,500 takes", linter, "Large", &[])?,
            Case::of("ffmpeg, one call for each of 15 takes", "sh").with(["-ec", &each]),
        ],
    )?;
    Ok([
        Target::ratio("Building 150 takes, times ffmpeg on 15", &ours, &ffmpeg, 1.0),
        Target::memory("Its peak memory in MiB", &ours, 128.0),
        Target::ratio("1,500 takes, times 150", &large, &ours, 12.0),
        Target::memory("Their peak memory in MiB", &large, 128.0),
    ])
}

fn time_long_recording(linter: &Path) -> Result<[Target; 2]> {
    write_take("take.wav", 600)?;
    write_dub("Long", "take.wav", 1)?;
    let ffmpeg = |name, outputs: &str| {
        let line = format!("{FFMPEG} -i Long/line0.wav {outputs}");
        Case::of(name, "ffmpeg").with(line.split(' ').skip(1))
    };
    let for_windows = format!("{TO_GAME} adpcm_ms out.wav");
    let [windows, ffmpeg_windows, both, ffmpeg_both] = measure(
        ROUNDS,
        [
            building(
                "10 minutes for Windows, one thread",
                linter,
                "Long",
                &["--threads=1", "--platform=windows"],
            )?,
            ffmpeg("ffmpeg, the same", &for_windows),
            building(
                "10 minutes for both platforms, one thread",
                linter,
                "Long",
                &["--threads=1"],
            )?,
            ffmpeg(
                "ffmpeg, the same in one call",
                &format!("{for_windows} {TO_GAME} adpcm_ima_qt out.aif"),
            ),
        ],
    )?;
    Ok([
        Target::ratio(
            "Building 10 minutes for Windows, times ffmpeg",
            &windows,
            &ffmpeg_windows,
            1.0,
        ),
        Target::ratio("For both platforms, times ffmpeg", &both, &ffmpeg_both, 1.0),
    ])
}

fn samples_of(path: &str) -> Result<Vec<f64>> {
    let bytes = shell(&format!("{FFMPEG} -i {path} -f s16le -"))?;
    Ok(bytes.as_chunks().0.iter().map(|&sample| i16::from_le_bytes(sample).into()).collect())
}

/// Returns by how many decibels our noise lies above ffmpeg's, for MS ADPCM and for IMA4.
fn noise_above_ffmpeg(linter: &Path, recording: &Path) -> Result<[f64; 2]> {
    shell(&format!("{FFMPEG} -i {} {TO_GAME} pcm_s16le take.wav", recording.display()))?;
    let clean = samples_of("take.wav")?;
    fs::write("take.wav", Take::mono(22_050, clean.iter().map(|sample| sample / 32_768.0)).wav())?;
    write_dub("Speech", "take.wav", 1)?;
    output_of(Command::new(linter).args("build Speech --standalone -o 80100Speech".split(' ')))?;
    shell(&format!("{FFMPEG} -i take.wav -c:a adpcm_ms out.wav -c:a adpcm_ima_qt out.aif"))?;
    let noise = |path| -> Result<f64> {
        Ok(clean.iter().zip(samples_of(path)?).map(|(clean, coded)| (clean - coded).powi(2)).sum())
    };
    let compare = |platform, theirs| -> Result<f64> {
        let render = format!("render SNDDline0.aif 80100Speech --platform {platform} -o ours.wav");
        output_of(Command::new(linter).args(render.split(' ')))?;
        Ok(10.0 * (noise("ours.wav")? / noise(theirs)?).log10())
    };
    Ok([compare("windows", "out.wav")?, compare("mac", "out.aif")?])
}

fn compare_noise(linter: &Path) -> Result<[Target; 3]> {
    let noises = speech()?.into_iter().map(|recording| noise_above_ffmpeg(linter, &recording));
    let (adpcm, ima4): (Vec<f64>, Vec<f64>) =
        noises.map(|noises| noises.map(|[adpcm, ima4]| (adpcm, ima4))).collect::<Result<_>>()?;
    let worst = |noises: &[f64]| noises.iter().copied().fold(f64::MIN, f64::max);
    Ok([
        Target {
            name: "MS ADPCM's noise on speech, in dB above ffmpeg's, at worst",
            measured: worst(&adpcm),
            at_most: 0.0,
        },
        Target { name: "The same at the median", measured: median(adpcm), at_most: -3.0 },
        Target { name: "IMA4's, at worst", measured: worst(&ima4), at_most: 0.0 },
    ])
}

pub fn run(linter: &Path) -> Result<Vec<Target>> {
    print_heading();
    let mut targets = Vec::from(time_dubs(linter)?);
    fs::remove_dir_all("Large")?;
    targets.extend(time_long_recording(linter)?);
    targets.extend(compare_noise(linter)?);
    shell("rm -r Dub Long Speech 80100* take.wav ours.wav out.wav out.aif")?;
    Ok(targets)
}
