//! Decodes FLAC, MP3, Ogg Vorbis and the rarer codings of a WAV, through symphonia.

use std::io::ErrorKind;

use symphonia::core::codecs::audio::well_known::{CODEC_ID_ADPCM_MS, CODEC_ID_MP3};
use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::{MediaSourceStream, ReadOnlySource};

use super::{Channels, Format, RecordingFault, RecordingFile, longest_frames, require_sane};
use crate::formats::Span;

/// These are the frames that LAME and a decoder put in front, taken for an MP3 that does not state
/// its own.
const USUAL_MP3_DELAY: usize = 1105;
/// Some encoders count the packet that holds an MP3's header as audio.
const MP3_PACKET_FRAMES: u64 = 1152;
/// Padding, or a tag that looks like audio, gives no more packets than this past the stated end.
const MOST_STRAY_PACKETS: usize = 8;

pub struct Compressed<'a> {
    packets: Box<dyn FormatReader + 'a>,
    decoder: Box<dyn AudioDecoder>,
    track: u32,
    rate: u32,
    /// Holds the frames that its header promises and that have not come yet, if it gives a length.
    frames_owed: Option<u64>,
    /// It is whole if no more frames than this are owed at its end.
    slack_frames: u64,
    frames_to_skip: usize,
    /// Says when the next packet should start. A later one follows a packet that was lost.
    next_time: Option<i64>,
}

impl From<Error> for RecordingFault {
    fn from(error: Error) -> Self {
        match error {
            Error::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => cut_short(),
            Error::IoError(error) => Self::Damaged(error.to_string()),
            Error::Unsupported(_) => Self::UnknownCodec,
            Error::ResetRequired => Self::Damaged("it is several recordings in a row".into()),
            _ => Self::Damaged("its audio cannot be decoded".into()),
        }
    }
}

fn cut_short() -> RecordingFault {
    RecordingFault::Damaged("it ends before its audio does".into())
}

impl<'a> Compressed<'a> {
    /// `is_known` says that the file is a WAV or an AIFF, so that only its codec can be unknown.
    pub fn open(
        file: &'a dyn RecordingFile,
        is_known: bool,
    ) -> Result<(Format, Self), RecordingFault> {
        // Where it can seek, symphonia guesses an MP3's length, and drops what follows the guess.
        let source = ReadOnlySource::new(file.stream(Span::new(0, file.size())));
        let stream = MediaSourceStream::new(Box::new(source), Default::default());
        let probed = symphonia::default::get_probe().probe(
            &Hint::new(),
            stream,
            Default::default(),
            Default::default(),
        );
        let packets = probed.map_err(|error| match error {
            Error::Unsupported(_) if !is_known => RecordingFault::UnknownFormat,
            other => other.into(),
        })?;
        let track = packets.default_track(TrackType::Audio).ok_or(RecordingFault::UnknownCodec)?;
        let parameters = track.codec_params.as_ref().and_then(|parameters| parameters.audio());
        // MS ADPCM gets here only in an unsound file, on which symphonia's decoder overflows.
        let parameters = parameters.filter(|parameters| parameters.codec != CODEC_ID_ADPCM_MS);
        let parameters = parameters.ok_or(RecordingFault::UnknownCodec)?;
        let decoder = symphonia::default::get_codecs()
            .make_audio_decoder(parameters, &AudioDecoderOptions::default())?;

        let channels = parameters.channels.as_ref().map_or(0, |channels| channels.count());
        let codec = match decoder.codec_info().short_name {
            "vorbis" => "Vorbis".into(),
            "pcm_alaw" => "A-law".into(),
            "pcm_mulaw" => "mu-law".into(),
            "adpcm_ima_wav" => "IMA ADPCM".into(),
            abbreviation => abbreviation.to_uppercase(),
        };
        let format = Format::new(codec, channels as u32, parameters.sample_rate.unwrap_or(0))?;
        // A WAV's own header has told whether it is whole.
        let frames_owed = track.num_frames.filter(|&frames| frames > 0 && !is_known);
        if frames_owed > Some(longest_frames(format.rate)) {
            return Err(RecordingFault::TooLong);
        }
        let is_mp3 = parameters.codec == CODEC_ID_MP3;
        let frames_to_skip = if is_mp3 && track.delay.is_none() { USUAL_MP3_DELAY } else { 0 };
        let compressed = Self {
            track: track.id,
            rate: format.rate,
            frames_owed,
            slack_frames: if is_mp3 { MP3_PACKET_FRAMES } else { 0 },
            frames_to_skip,
            next_time: None,
            packets,
            decoder,
        };
        Ok((format, compressed))
    }

    /// Puts the next frames into `batch`, which is empty, and stays so at the end.
    pub fn read(&mut self, batch: &mut Channels) -> Result<(), RecordingFault> {
        while batch[0].is_empty() {
            if self.frames_owed == Some(0) {
                return self.require_end();
            }
            let Some(packet) = self.packets.next_packet()? else {
                return if self.frames_owed > Some(self.slack_frames) {
                    Err(cut_short())
                } else {
                    Ok(())
                };
            };
            if packet.track_id != self.track {
                continue;
            }
            let time = packet.pts.get();
            if self.next_time.is_some_and(|expected| time > expected) {
                return Err(RecordingFault::Damaged("a part of its audio is missing".into()));
            }
            self.next_time = Some(time.saturating_add_unsigned(packet.block_dur().get()));
            let decoded = self.decoder.decode(&packet)?;
            if decoded.num_planes() != batch.len() || decoded.spec().rate() != self.rate {
                return Err(Error::ResetRequired.into());
            }
            decoded.copy_to_vecs_planar(batch);
            let count = batch[0].len() as u64;
            self.frames_owed = self.frames_owed.map(|owed| owed.saturating_sub(count));
            let skipped = self.frames_to_skip.min(batch[0].len());
            self.frames_to_skip -= skipped;
            batch.iter_mut().for_each(|samples| drop(samples.drain(..skipped)));
        }
        require_sane(batch)
    }

    /// Refuses more audio past the stated end, which would be lost without a word.
    fn require_end(&mut self) -> Result<(), RecordingFault> {
        let mut strays = std::iter::from_fn(|| self.packets.next_packet().ok().flatten());
        strays.nth(MOST_STRAY_PACKETS).map_or(Ok(()), |_| Err(Error::ResetRequired.into()))
    }
}
