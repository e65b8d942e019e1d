//! Lists the sounds of a mod and its game, and mixes one as the game would play it.

use osbd_lint::{
    Account, Build, Failure, Format, Game, ListFilter, Listing, Node, Platform, RENDER_SECONDS,
    RENDER_STOP_SECONDS, RenderRequest, Rendering, Session, Sheet, SilenceReason, Track,
    message_as_html,
};
use serde::Deserialize;
use serde_json::json;

use crate::{Answer, written};

/// A short loop goes on for this long, as it does in `render`.
const LEAST_LOOP_SECONDS: f64 = 10.0;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Wish {
    name: String,
    platform: Platform,
    /// It asks for the sound as the game has it without the mod.
    is_stock: bool,
    seed: u64,
    /// Says when a loop is told to stop. Without it, that is once each part may have been heard.
    seconds: Option<f64>,
}

pub fn names(session: &Session) -> Answer {
    Answer::new(Listing::new(session.games(), &ListFilter::default()), Vec::new())
}

/// Returns the time that the in sound takes, and as many draws as the loop has parts, and a second
/// more, so that the loop joins at least once.
fn seconds_for_every_part<'a>(game: &Game<'a>, node: Node<'a>) -> f64 {
    let Node::Osbd(osbd) = node else { return LEAST_LOOP_SECONDS };
    let heard = game.heard(osbd);
    let lengths = |wanted: Track| {
        let tracks = heard.tracks.iter().filter(move |track| track.track == wanted);
        let voices = tracks.flat_map(|track| &track.draws.voices);
        voices.filter_map(|voice| Some(voice.sound.audio?.seconds() / voice.speeds()[0]))
    };
    let looping = f64::max(lengths(Track::BaseTrack1).sum(), lengths(Track::BaseTrack2).sum());
    (lengths(Track::InSound).fold(0.0, f64::max) + looping + 1.0).ceil().max(LEAST_LOOP_SECONDS)
}

/// Answers with a WAV file and its account, or with null if no build has the sound.
pub fn listen(session: &Session, wish: &Wish) -> Result<Answer, Failure> {
    for recipe in session.recipes_for(Some(wish.platform)) {
        let whole = Build::new(&session.inventory, &recipe);
        let Some(build) = (if wish.is_stock { whole.without_mod() } else { Some(whole) }) else {
            continue;
        };
        let game = Game::new(build);
        let Some(&node) = game.named(&wish.name).first() else { continue };
        let seconds = wish.seconds.unwrap_or_else(|| seconds_for_every_part(&game, node));
        let request = RenderRequest {
            seed: wish.seed,
            stop_seconds: seconds.clamp(0.0, RENDER_STOP_SECONDS.into()),
            most_seconds: RENDER_SECONDS,
        };
        let rendering = Rendering::of(&game, node, request)?;
        let account = Account::new(&rendering, String::new());
        let value = json!({
            "isAudible": rendering.mix.clip.samples.iter().any(|&sample| sample != 0),
            "needsGame": rendering.silences.iter().any(|silence| matches!(silence.reason, SilenceReason::InIndex)),
            "remarks": Vec::from_iter(account.remarks().map(|remark| message_as_html(&remark))),
            "account": account,
        });
        return Ok(Answer::new(value, rendering.mix.clip.to_wav()));
    }
    Ok(Answer::new((), Vec::new()))
}

/// Answers with the sheet for a dub, and how many lines that has.
pub fn sheet(session: &Session) -> Result<Answer, Failure> {
    let sheet = Sheet::new(session, &ListFilter::default());
    Ok(Answer::new(sheet.sounds().count(), written(|out| sheet.write(Format::Csv, None, out))?))
}
