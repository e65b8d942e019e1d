//! Writes a record as the XML that OniSplit exports.

use super::fields::{self, Part, Scalar};
use super::number;
use crate::formats::osbd::Record;
use crate::formats::xml::values;

const INDENT: &str = "    ";

/// Returns the text of a source file that holds the record.
pub fn document(record: &Record) -> String {
    let mut xml = String::from("<?xml version=\"1.0\" encoding=\"utf-8\"?>\n");
    let mut depth = 0_usize;
    for part in fields::parts(record) {
        if let Part::End(..) = part {
            depth = depth.saturating_sub(1);
        }
        xml.extend([&INDENT.repeat(depth), &markup(part), "\n"]);
        if let Part::Start(..) = part {
            depth = depth.saturating_add(1);
        }
    }
    xml
}

pub fn markup(part: Part<'_>) -> String {
    match part {
        Part::Start(element, _) => format!("<{element}>"),
        Part::Value(element, field) => format!("<{element}>{}</{element}>", text(field.value)),
        Part::End(element, _) => format!("</{element}>"),
    }
}

fn text(value: Scalar<'_>) -> String {
    match value {
        Scalar::Integer(value, form) => values::spell_integer(value, form),
        Scalar::Float(value) => number::of_float(value),
        Scalar::Name(name) => {
            let printable = name.to_string().replace(|symbol: char| symbol.is_ascii_control(), "");
            quick_xml::escape::partial_escape(printable).into()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::xml::{self, Content};

    #[test]
    fn a_record_is_written_as_onisplit_exported_it() {
        let exports = [
            include_str!("../../../corpus/samples/game/decoded/OSBDdrips.amb.xml"),
            include_str!("../../../corpus/samples/game/decoded/OSBDaircon5lp.grp.xml"),
            include_str!("../../../corpus/samples/game/decoded/OSBDstep.imp.xml"),
        ];
        for export in exports {
            let source = xml::parse("OSBDx", export.as_bytes()).unwrap();
            let Content::Osbd(_, Some(record)) = source.content else { panic!("no record") };
            assert_eq!(document(&record).trim_end(), export.trim_start_matches('\u{FEFF}'));
        }
    }
}
