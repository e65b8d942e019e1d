//! The web page's front end: files from the browser in, answers out. It runs in a worker.
//!
//! `script/protocol.ts` has the same requests and answers for the other side.

mod building;
mod files;
mod game;
mod hearing;
mod host;
mod input;
mod mending;

use std::io;

use osbd_lint::{Failure, Format, Outcome, Safety, Viewer, message_as_html};
use serde::{Deserialize, Serialize};
use serde_json::json;
use wasm_bindgen::prelude::*;

use input::Input;

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Request {
    FindBase,
    Index { path: String },
    Check,
    Changes,
    Mend { with_guesses: bool },
    Build(building::Choices),
    Package,
    Report,
    Names,
    Chains { name: String },
    Listen(hearing::Wish),
    Sheet,
}

/// Holds a value as JSON, and the bytes of a file that goes with it.
#[wasm_bindgen]
pub struct Answer {
    json: String,
    file: Vec<u8>,
}

#[wasm_bindgen]
impl Answer {
    pub fn json(&self) -> String {
        self.json.clone()
    }

    #[wasm_bindgen(js_name = intoFile)]
    pub fn into_file(self) -> Vec<u8> {
        self.file
    }
}

impl Answer {
    fn new(value: impl Serialize, file: Vec<u8>) -> Self {
        Self { json: json!({ "value": value }).to_string(), file }
    }

    fn of_failure(Failure { message, help }: Failure) -> Self {
        let failure = json!({
            "message": message_as_html(&message),
            "help": help.as_deref().map(message_as_html),
        });
        Self { json: json!({ "failure": failure }).to_string(), file: Vec::new() }
    }
}

/// Answers requests about one choice of mod, game and options.
#[wasm_bindgen]
pub struct Linter {
    input: Input,
    /// Holds the last check or build. Sounds are found and heard in it.
    latest: Option<Outcome>,
}

#[wasm_bindgen]
impl Linter {
    #[wasm_bindgen(constructor)]
    pub fn new(input: &str) -> Result<Self, JsError> {
        host::report_panics();
        Ok(Self { input: serde_json::from_str(input)?, latest: None })
    }

    pub fn ask(&mut self, request: &str) -> Result<Answer, JsError> {
        host::restart_progress();
        Ok(self.answer(serde_json::from_str(request)?).unwrap_or_else(Answer::of_failure))
    }
}

impl Linter {
    fn answer(&mut self, request: Request) -> Result<Answer, Failure> {
        match request {
            Request::FindBase => game::find(&self.input),
            Request::Index { path } => game::index(&self.input, path.as_ref()),
            Request::Check => {
                let defaults = building::Choices::defaults(&self.input)?;
                let outcome = self.latest()?;
                let fixes = outcome.fixes.count(Safety::Safe) + outcome.fixes.count(Safety::Unsafe);
                let is_of_sources = outcome.session.package.is_some();
                let value =
                    json!({ "fixes": fixes, "isOfSources": is_of_sources, "defaults": defaults });
                Ok(Answer::new(value, report(outcome)?))
            }
            Request::Changes => mending::changes(&self.input),
            Request::Mend { with_guesses } => mending::zip(&self.input, with_guesses),
            Request::Build(choices) => {
                self.latest = None;
                let outcome = self.latest.insert(building::run(&self.input, choices)?);
                Ok(Answer::new(outcome.verdict.passed(), Vec::new()))
            }
            Request::Package => building::zip(self.latest()?),
            Request::Report => Ok(Answer::new((), report(self.latest()?)?)),
            Request::Names => Ok(hearing::names(&self.latest()?.session)),
            Request::Chains { name } => {
                let outcome = self.latest()?;
                Ok(Answer::new((), written(|out| outcome.write_chains(&name, out))?))
            }
            Request::Listen(wish) => hearing::listen(&self.latest()?.session, &wish),
            Request::Sheet => hearing::sheet(&self.latest()?.session),
        }
    }

    fn latest(&mut self) -> Result<&Outcome, Failure> {
        let outcome = match self.latest.take() {
            Some(outcome) => outcome,
            None => self.input.check()?,
        };
        Ok(self.latest.insert(outcome))
    }
}

fn report(outcome: &Outcome) -> Result<Vec<u8>, Failure> {
    written(|out| outcome.write(Format::Html, &Viewer::default(), out))
}

/// Returns the bytes that `write` gives.
fn written(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    write(&mut bytes).map_err(|error| Failure::new(format!("cannot make the file: {error}")))?;
    Ok(bytes)
}
