//! Lays the XML lines of a listing into a valid document.

use roxmltree::{Document, Node};

use super::described::usual_record;

/// The document of the OSBD `name`. A line of `...` in `shown` stands for elements left out.
pub fn around(name: &str, shown: &str) -> String {
    if shown == "<ImpulseSound>...</ImpulseSound>\n" {
        return around("imp", "");
    }
    let valid = String::from_utf8(usual_record(name).xml().bytes).unwrap();
    shown.split_terminator("...\n").fold(valid, with_lines)
}

/// Puts `lines` in the place of the first elements that have the names of theirs.
fn with_lines(mut xml: String, lines: &str) -> String {
    let wrapped = format!("<shown>{lines}</shown>");
    let shown = Document::parse(&wrapped).unwrap();
    let document = Document::parse(&xml).unwrap();
    let place_of = |element: Node<'_, '_>| {
        document.descendants().find(|node| node.has_tag_name(element.tag_name())).unwrap().range()
    };
    let places = shown.root_element().children().filter(Node::is_element).map(place_of);
    let whole = places.reduce(|all, next| all.start.min(next.start)..all.end.max(next.end));
    xml.replace_range(whole.unwrap(), lines);
    xml
}
