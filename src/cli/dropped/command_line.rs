//! Reads the command line with which Explorer starts a `.cmd` file.
//!
//! Explorer quotes only names with blanks. `cmd` then cuts `R&D` at the `&`, drops a `^`, and
//! expands `%OS%`, so a script's own arguments cannot be trusted. The whole line is unharmed.

use std::path::PathBuf;

/// Returns the paths in `cmd.exe /c ""SCRIPT" PATH..."`. Returns `None` if the line does not start
/// `script`, as when the script was run from a prompt.
pub fn dropped_paths(line: &str, script: &str) -> Option<Vec<PathBuf>> {
    let (_, command) = line.split_once(" /c \"")?;
    let mut words = words(command.trim_end().strip_suffix('"')?).into_iter();
    let is_script = words.next()?.to_lowercase() == script.to_lowercase();
    is_script.then(|| words.map(PathBuf::from).collect())
}

/// No name on Windows holds a quote, so nothing is escaped.
fn words(command: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for (position, part) in command.split('"').enumerate() {
        let is_quoted = position % 2 == 1;
        if is_quoted {
            words.push(part);
        } else {
            words.extend(part.split(' ').filter(|word| !word.is_empty()));
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCRIPT: &str = r"C:\Tools\Check a mod.cmd";

    #[test]
    fn names_arrive_as_they_were_dropped() {
        let line = r#"C:\WINDOWS\system32\cmd.exe /c ""C:\tools\Check a mod.cmd" D:\R&D "D:\my %OS% mod" D:\a^b!""#;
        let expected = [r"D:\R&D", r"D:\my %OS% mod", r"D:\a^b!"].map(PathBuf::from);
        assert_eq!(dropped_paths(line, SCRIPT).unwrap(), expected);
    }

    #[test]
    fn a_double_click_drops_nothing() {
        let line = r#"C:\WINDOWS\system32\cmd.exe /c ""C:\Tools\Check a mod.cmd" ""#;
        assert_eq!(dropped_paths(line, SCRIPT), Some(Vec::new()));
    }

    #[test]
    fn the_line_of_a_prompt_or_another_script_is_not_ours() {
        assert_eq!(dropped_paths(r#""C:\WINDOWS\system32\cmd.exe" "#, SCRIPT), None);
        assert_eq!(dropped_paths(r#"cmd.exe /c ""C:\build.cmd" D:\mod""#, SCRIPT), None);
    }
}
