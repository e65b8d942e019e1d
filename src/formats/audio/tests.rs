use super::*;

/// Returns a chunk of a WAV file that claims `size` bytes, whatever it holds.
fn claiming(tag: &[u8; 4], size: u32, body: &[u8]) -> Vec<u8> {
    [tag.as_slice(), &size.to_le_bytes(), body].concat()
}

fn chunk(tag: &[u8; 4], body: &[u8]) -> Vec<u8> {
    claiming(tag, body.len() as u32, body)
}

fn description(format: u16, channels: u16, rate: u32, bits: u16) -> Vec<u8> {
    let start = [format, channels].map(u16::to_le_bytes).concat();
    chunk(b"fmt ", &[start.as_slice(), &rate.to_le_bytes(), &[0; 6], &bits.to_le_bytes()].concat())
}

fn pcm() -> Vec<u8> {
    description(1, 1, 22_050, 16)
}

fn data(len: usize) -> Vec<u8> {
    chunk(b"data", &vec![0; len])
}

fn wav(chunks: &[Vec<u8>]) -> Vec<u8> {
    chunk(b"RIFF", &[b"WAVE".as_slice(), &chunks.concat()].concat())
}

fn wav_of_size(size: u32, chunks: &[Vec<u8>]) -> Vec<u8> {
    claiming(b"RIFF", size, &[b"WAVE".as_slice(), &chunks.concat()].concat())
}

fn import(format: Format, file: &[u8]) -> Result<Source, SourceFault> {
    parse(format, file.len() as u32, |span| Ok(file.get(span.range()).unwrap().to_vec()))
}

fn samples_of(file: &[u8]) -> Span {
    import(Format::Wav, file).unwrap().samples
}

fn fault(format: Format, file: &[u8]) -> String {
    match import(format, file) {
        Err(SourceFault::Refused(fault)) => fault.to_string(),
        other => panic!("expected a fault, got {other:?}"),
    }
}

fn wav_refusal(file: &[u8]) -> String {
    fault(Format::Wav, file)
}

#[test]
fn a_wav_that_ffmpeg_wrote_to_a_pipe_is_refused() {
    for size in [0, u32::MAX] {
        assert!(wav_refusal(&wav_of_size(size, &[pcm(), data(10)])).ends_with("written to a pipe"));
    }
}

#[test]
fn a_wav_that_sox_wrote_to_a_pipe_is_imported() {
    let file = wav_of_size(0x7FFF_F024, &[pcm(), claiming(b"data", 0x7FFF_F000, &[0; 10])]);
    assert_eq!(samples_of(&file), Span::new(44, 10));
    assert!(import(Format::Wav, &file).unwrap().truncation.is_none());
}

#[test]
fn the_outer_size_may_be_too_large_by_8() {
    assert_eq!(samples_of(&wav_of_size(54, &[pcm(), data(10)])), Span::new(44, 10));
    assert_eq!(
        wav_refusal(&wav_of_size(55, &[pcm(), data(10)])),
        "it has 54 bytes of the 63 that its header claims"
    );
}

#[test]
fn the_outer_size_may_be_too_small_if_both_chunks_start_below_it() {
    assert_eq!(samples_of(&wav_of_size(37, &[pcm(), data(10)])), Span::new(44, 10));
    assert_eq!(
        wav_refusal(&wav_of_size(36, &[pcm(), data(10)])),
        "its header gives its size as 36, and no `data` chunk starts below that"
    );
}

#[test]
fn a_pad_byte_hides_the_chunks_after_it() {
    let odd = || chunk(b"note", b"abc");
    assert_eq!(
        wav_refusal(&wav(&[pcm(), odd(), vec![0], data(10)])),
        "its `note` chunk has an odd size, and OniSplit trips on the pad byte after it"
    );
    assert_eq!(samples_of(&wav(&[pcm(), odd(), data(10)])), Span::new(55, 10));
    let after_the_audio = wav(&[pcm(), data(10), odd(), vec![0], chunk(b"LIST", &[1; 20])]);
    assert_eq!(samples_of(&after_the_audio), Span::new(44, 10));
}

#[test]
fn audio_longer_than_the_file_is_cut_short_unless_its_size_is_negative() {
    assert_eq!(samples_of(&wav(&[pcm(), claiming(b"data", 500, &[0; 10])])), Span::new(44, 10));
    assert!(wav_refusal(&wav(&[pcm(), claiming(b"data", 1 << 31, &[0; 10])])).contains("claims"));
}

#[test]
fn chunks_come_in_any_order_and_the_last_of_a_kind_wins() {
    assert_eq!(samples_of(&wav(&[data(10), pcm()])), Span::new(20, 10));
    assert_eq!(samples_of(&wav(&[pcm(), data(10), data(20)])), Span::new(62, 20));
    assert_eq!(wav_refusal(&wav(&[data(0), pcm()])), "it holds no audio");
    assert_eq!(wav_refusal(&wav(&[pcm()])), "it has no `data` chunk");
}

#[test]
fn a_refused_format_is_shown_beside_the_needed_one() {
    let needed = "and must be 16-bit PCM or MS ADPCM, mono or stereo, 22050 or 44100 Hz";
    for (description, found) in [
        (description(3, 2, 44_100, 32), "32-bit float, stereo, 44100 Hz"),
        (description(0xFFFE, 1, 22_050, 16), "16-bit \"extensible\" WAVE, mono, 22050 Hz"),
        (description(1, 6, 22_050, 16), "16-bit PCM, 6 channels, 22050 Hz"),
        (description(1, 1, 48_000, 24), "24-bit PCM, mono, 48000 Hz"),
    ] {
        assert_eq!(wav_refusal(&wav(&[description, data(10)])), format!("it is {found}, {needed}"));
    }
}

#[test]
fn pcm_of_another_depth_is_imported_but_cannot_be_played() {
    let file = wav(&[description(1, 1, 22_050, 24), data(12)]);
    let Err(SourceFault::Unplayable(fault)) = import(Format::Wav, &file) else {
        panic!("24-bit PCM was not found unplayable");
    };
    assert_eq!(fault.span, Span::new(34, 2));
}

#[test]
fn the_stored_duration_is_cut_to_whole_ticks_and_wraps() {
    let duration = |len| import(Format::Wav, &wav(&[pcm(), data(len)])).unwrap().audio.duration;
    assert_eq!(duration(44_100), 60);
    assert_eq!(duration(44_098), 59);
    assert_eq!(stored_duration(65_540.5), 4);
}

#[test]
fn an_aifc_is_ima4_after_the_first_8_bytes_of_its_samples() {
    let sound = crate::harness::fixture::Sound::STEREO;
    let mut file = sound.aifc().bytes;
    let source = import(Format::Aifc, &file).unwrap();
    assert_eq!(source.coding, Coding::Ima4 { channels: 2 });
    assert_eq!(source.samples, Span::new(60, sound.size));

    file.splice(28..32, [0x40, 0x0E, 0xBB, 0x80]);
    assert_eq!(
        fault(Format::Aifc, &file),
        "it is `ima4`, stereo, 48000 Hz, and must be `ima4`, mono or stereo, 22050 Hz"
    );
}

#[test]
fn another_kind_of_file_is_named() {
    assert_eq!(fault(Format::Aifc, b"FORM\0\0\0\x04AIFF"), "it is uncompressed AIFF, not AIFC");
    assert_eq!(fault(Format::Aifc, &wav(&[])), "it is a WAV file under an AIFC name");
    assert_eq!(wav_refusal(b"ID3\x04 and so on"), "it is an MP3 file under a WAV name");
    assert_eq!(wav_refusal(b""), "it is not a WAV file");
    assert!(foreign_format("FLAC").unwrap().to_string().starts_with("it is a FLAC file"));
    assert!(foreign_format("wav").is_none());
}

#[test]
fn another_kind_of_audio_under_a_wav_name_is_named() {
    assert_eq!(wav_refusal(b"OggS and so on"), "it is an Ogg file under a WAV name");
    assert_eq!(wav_refusal(b"fLaC and so on"), "it is a FLAC file under a WAV name");
    for (format, name) in [(6, "A-law"), (7, "mu-law"), (0x11, "IMA ADPCM"), (0x55, "MP3")] {
        let fault = wav_refusal(&wav(&[description(format, 1, 22_050, 8), data(10)]));
        assert!(fault.starts_with(&format!("it is {name}, mono")), "{fault}");
    }
}
