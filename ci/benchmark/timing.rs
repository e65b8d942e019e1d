//! Times commands, and holds the figures against targets.

use std::error::Error;
use std::ffi::OsString;
use std::fs;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// A command, and the exit code by which it shows that its input is what it should be.
pub struct Case {
    name: String,
    words: Vec<OsString>,
    exit_code: i32,
}

/// Times are in milliseconds.
pub struct Figures {
    pub elapsed: f64,
    pub peak_mib: f64,
}

pub struct Target {
    pub name: &'static str,
    pub measured: f64,
    pub at_most: f64,
}

impl Target {
    pub fn ratio(name: &'static str, of: &Figures, to: &Figures, at_most: f64) -> Self {
        Self { name, measured: of.elapsed / to.elapsed, at_most }
    }

    pub fn memory(name: &'static str, of: &Figures, at_most: f64) -> Self {
        Self { name, measured: of.peak_mib, at_most }
    }

    pub fn is_met(&self) -> bool {
        self.measured <= self.at_most
    }
}

impl Case {
    pub fn of(name: &str, program: impl Into<OsString>) -> Self {
        Self { name: name.into(), words: vec![program.into()], exit_code: 0 }
    }

    pub fn with(mut self, words: impl IntoIterator<Item: Into<OsString>>) -> Self {
        self.words.extend(words.into_iter().map(Into::into));
        self
    }

    pub fn failing(self) -> Self {
        Self { exit_code: 1, ..self }
    }

    /// Guards against timing a run that does less than it should.
    pub fn printing(self, expected: &str) -> Result<Self> {
        let printed = String::from_utf8(self.command().output()?.stdout)?;
        if printed.contains(expected) {
            Ok(self)
        } else {
            Err(format!("{} did not print {expected:?}", self.name).into())
        }
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).stdin(Stdio::null());
        command
    }

    pub fn elapsed(&self) -> Result<f64> {
        let mut command = self.command();
        command.stdout(Stdio::null()).stderr(Stdio::null());
        milliseconds(|| match command.status()? {
            status if status.code() == Some(self.exit_code) => Ok(()),
            status => Err(format!("{} ended with {status}", self.name).into()),
        })
    }

    /// The mean over two seconds of runs, as the kernel counts in hundredths of a second.
    fn processor(&self) -> Result<f64> {
        let before = processor_time_of_children()?;
        let start = Instant::now();
        let mut runs = 0.0;
        while start.elapsed() < Duration::from_secs(2) {
            self.elapsed()?;
            runs += 1.0;
        }
        Ok((processor_time_of_children()? - before) / runs)
    }

    fn peak_mib(&self) -> Result<f64> {
        let mut time = Command::new("time");
        time.args(["-f", "%M"]).args(&self.words).stdout(Stdio::null());
        let printed = String::from_utf8(time.output()?.stderr)?;
        let kib: f64 = printed.lines().last().ok_or("`time` printed nothing")?.parse()?;
        Ok(kib / 1024.0)
    }
}

/// `cutime` and `cstime` of proc(5), in milliseconds.
fn processor_time_of_children() -> Result<f64> {
    let status = fs::read_to_string("/proc/self/stat")?;
    let (_, after_name) = status.rsplit_once(") ").ok_or("/proc/self/stat has no name")?;
    let ticks = after_name.split(' ').skip(13).take(2).map(|field| Ok(field.parse::<f64>()?));
    Ok(ticks.sum::<Result<f64>>()? * 10.0)
}

pub fn milliseconds(work: impl FnOnce() -> Result<()>) -> Result<f64> {
    let start = Instant::now();
    work()?;
    Ok(start.elapsed().as_secs_f64() * 1000.0)
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn print_heading() {
    println!("| Run | Median | Processor time | Peak memory |\n|---|---|---|---|");
}

/// Prints a row for each case.
pub fn measure<const N: usize>(rounds: usize, cases: [Case; N]) -> Result<[Figures; N]> {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..rounds {
        for (case, times) in cases.iter().zip(&mut times) {
            // The first run warms the caches that the case before has just filled.
            case.elapsed()?;
            times.push(case.elapsed()?);
        }
    }
    let mut all = Vec::new();
    for (case, times) in cases.iter().zip(times) {
        let elapsed = median(times);
        let processor = case.processor()?;
        let peak_mib = case.peak_mib()?;
        println!("| {} | {elapsed:.1} ms | {processor:.1} ms | {peak_mib:.1} MiB |", case.name);
        all.push(Figures { elapsed, peak_mib });
    }
    Ok(all.try_into().map_err(|_| "each case has its figures")?)
}
