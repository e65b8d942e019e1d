//! Tests what is read from whole documents.

use super::*;
use crate::formats::testing;

/// Returns the instance name, then a line for each play and each fault.
fn read(stem: &str, resource: &str) -> Vec<String> {
    let source = parse(stem, format!("<Oni>{resource}</Oni>").as_bytes()).unwrap();
    let mut lines = vec![source.name.to_string()];
    if let Content::Referrer(referrer) = &source.content {
        lines.extend(testing::plays(referrer));
    }
    lines.extend(
        source.faults.iter().map(|fault| match fault {
            SourceFault::Rejected(fault)
            | SourceFault::Referrer(
                ReferrerFault::Damaged(fault) | ReferrerFault::Unchecked(fault),
            ) => fault.to_string(),
            SourceFault::Misplaced(Misplaced { found, expected, harmless, .. }) => {
                format!("{found} for {expected}, harmless: {harmless}")
            }
        }),
    );
    lines
}

/// Returns a group that starts with these fields, and has no permutations.
fn group(fields: &str) -> String {
    format!(
        "<SoundGroup>{fields}<NumberOfChannels>1</NumberOfChannels><Permutations/></SoundGroup>"
    )
}

fn assignment(name: &str) -> String {
    let target = "<Target><Type>GettingHit</Type><Frame>0</Frame></Target>";
    format!(
        "<SoundAnimation><Assignment>{target}<Sound>{name}</Sound></Assignment></SoundAnimation>"
    )
}

/// Returns the field of the first fault, the text at its span, and what to put there.
fn edit(resource: &str) -> String {
    let text = format!("<Oni>{resource}</Oni>");
    let source = parse("a", text.as_bytes()).unwrap();
    let Some(SourceFault::Rejected(Fault { span, kind })) = source.faults.first() else {
        panic!("not rejected: {source:?}");
    };
    let old = text.get(span.range()).unwrap();
    format!("{}: {old:?} to {:?}", kind.field().unwrap(), kind.replacement())
}

#[test]
fn each_bad_value_is_a_fault() {
    assert_eq!(
        read("a", &group("<Volume>0,5</Volume><Pitch>1</Pitch><Flags>Loop</Flags>")),
        ["OSBDa", "`0,5` is not a value for `<Volume>`", "`Loop` is not a value for `<Flags>`"]
    );
}

#[test]
fn a_fault_of_shape_hides_the_bad_values_that_it_causes() {
    assert_eq!(
        read("a", &group("<Volume>1</Volume><Flags>None</Flags>")),
        ["OSBDa", "`<Pitch>` is missing"]
    );
}

#[test]
fn a_misnamed_element_is_harmless_and_a_swapped_one_is_not() {
    assert_eq!(
        read("a", &group("<Gain>1</Gain><Pitch>1</Pitch><Flags/>")),
        ["OSBDa", "Gain for Volume, harmless: true"]
    );
    assert_eq!(
        read("a", &group("<Pitch>1</Pitch><Volume>1</Volume><Flags/>")),
        ["OSBDa", "Pitch for Volume, harmless: false"]
    );
}

#[test]
fn a_replacement_is_for_exactly_the_faults_span() {
    assert_eq!(
        edit(&group("<Volume>\r\n 0,5 </Volume><Pitch>1</Pitch><Flags/>")),
        r#"Volume: "0,5" to Some("0.5")"#
    );
    assert_eq!(
        edit(&group("<Volume>1</Volume><Pitch>1</Pitch><Flags>preventrepeat</Flags>")),
        r#"Flags: "preventrepeat" to Some("PreventRepeat")"#
    );
    assert_eq!(
        edit(&assignment("\r\n  a_name_of_thirty_one_characters\r\n")),
        r#"Sound: "\r\n  a_name_of_thirty_one_characters\r\n" to Some("a_name_of_thirty_one_characters")"#
    );
}

#[test]
fn a_replacement_never_drops_a_comment() {
    assert_eq!(
        edit(&group("<Volume>0,<!-- 7 -->5</Volume><Pitch>1</Pitch><Flags/>")),
        r#"Volume: "0,<!-- 7 -->5" to None"#
    );
}

#[test]
fn an_assignment_is_called_as_in_its_bytes() {
    assert_eq!(
        read("any", &assignment("oof")),
        ["BINADBASany", "assignment GettingHit: impulse oof"]
    );
}

#[test]
fn a_level_is_called_after_its_name_or_else_its_file() {
    assert_eq!(read("master", "<Level Name='dam'><Anything/></Level>"), ["ONLVdam"]);
    assert_eq!(read("master", "<Level/>"), ["ONLVmaster"]);
}
