#![expect(clippy::indexing_slicing, reason = "a panic fails the test")]

use std::path::{Path, PathBuf};
use std::{env, fs};

use super::fault::Interruption;
use super::*;
use crate::formats::osbd::Record;
use crate::formats::write::number;
use crate::formats::xml::{self, Content};
use crate::limits::{XPATH_BYTES, XPATH_DEPTH};

fn samples() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus/samples/patch-language")
}

fn record_of(source: xml::Source) -> Box<Record> {
    match source.content {
        Content::Osbd(_, Some(record)) => record,
        _ => panic!("{:?}", source.faults),
    }
}

/// Returns the elements and texts of `xml`, as a parser that the engine does not use sees them.
fn outline(xml: &str) -> Option<String> {
    let document = roxmltree::Document::parse(xml).ok()?;
    let lines = document.descendants().filter_map(|node| {
        let depth = node.ancestors().count();
        if node.is_element() {
            let attributes: Vec<_> =
                node.attributes().map(|each| (each.name(), each.value())).collect();
            return Some(format!("{depth} <{}> {attributes:?}\n", node.tag_name().name()));
        }
        node.text().filter(|text| !text.trim().is_empty()).map(|text| format!("{depth} {text:?}\n"))
    });
    Some(lines.collect())
}

/// Returns how we differ from XmlTools on the case in `folder`, if we do.
fn difference(folder: &Path) -> Option<String> {
    let read = |name| fs::read_to_string(folder.join(name)).unwrap();
    let mut files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let path =
        files.find(|path| path.extension().is_some_and(|found| found == "oni-patch")).unwrap();
    let patch = Patch::read(&fs::read(path).unwrap());
    let before = read("before.xml");
    let mut document = Document::export(&record_of(xml::parse("OSBD", before.as_bytes()).unwrap()));
    assert_eq!(outline(&document.xml.text), outline(&before), "the export is OniSplit's");

    let stop_reason = apply(&patch, 0, &mut [&mut document]).stop_reason;
    if let Some(StopReason::CustomCode(_)) = stop_reason {
        assert_eq!(outline(&document.xml.text), outline(&before), "custom code is not run");
        return None;
    }
    let exit = u8::from(stop_reason.is_some() || patch.refusal.is_some()).to_string();
    let agrees = exit == read("exit.txt").trim()
        && outline(&document.xml.text) == outline(&read("after.xml"));
    (!agrees).then(|| {
        format!(
            "{}: exit {exit}, {stop_reason:?} {:?}\n{}",
            folder.display(),
            patch.refusal,
            document.xml.text
        )
    })
}

/// `ci/compare-xmltools` names a folder of its own cases in `PATCH_CASES`.
#[test]
fn the_results_are_those_of_xmltools() {
    let folder = env::var_os("PATCH_CASES").map_or_else(samples, PathBuf::from);
    let cases: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    let differences: Vec<_> = cases.iter().filter_map(|case| difference(case)).collect();
    println!("{} of {} cases agree", cases.len() - differences.len(), cases.len());
    assert!(cases.len() >= 14 && differences.is_empty(), "{}", differences.join("\n\n"));
}

#[test]
fn floats_are_written_as_dotnet_writes_them() {
    let cases = [
        (0.0, "0"),
        (0.9, "0.9"),
        (-12.5, "-12.5"),
        (0.0001, "0.0001"),
        (0.00001, "1E-05"),
        (1_000_000.0, "1000000"),
        (10_000_000.0, "1E+07"),
        (1.0 / 3.0, "0.333333343"),
        (f32::NEG_INFINITY, "-INF"),
        (f32::NAN, "NaN"),
    ];
    for (value, text) in cases {
        assert_eq!(number::of_float(value), text);
    }
}

#[test]
fn each_field_leads_back_to_the_text_that_set_it() {
    let before = fs::read_to_string(samples().join("add-nodes/before.xml")).unwrap();
    let before = before.trim_start_matches('\u{FEFF}');
    let patches = [
        "@XML_TOOLS Version \"2.0\"\r\n@ADD_INSIDE_NODES ElementName \"Permutations\"\r\n<xml>\r\n\
         <Permutation><Weight>77</Weight><Volume><Min>1</Min><Max>1</Max></Volume>\r\n\
         <Pitch><Min>1</Min><Max>1</Max></Pitch><Sound>added.aif</Sound></Permutation>\r\n</xml>",
        "@XML_TOOLS Version \"2.0\"\n@REMOVE_NODES XPathExpression \"//Permutation[1]\"\n\
         @COMMAND Options \"--replace-all-values -x //Permutation[1]/Sound --new-val=set.aif\"\n\
         @COMMAND Options \"--replace-all-values -x //Permutation[1]/Pitch/Max -n '1.25'\"",
    ];
    let mut document = Document::export(&record_of(xml::parse("OSBD", before.as_bytes()).unwrap()));
    for (number, text) in patches.iter().enumerate() {
        let outcome = apply(&Patch::read(text.as_bytes()), number, &mut [&mut document]);
        assert!(outcome.stop_reason.is_none() && outcome.idle.is_empty(), "{outcome:?}");
    }
    let record = record_of(document.import().unwrap());
    let map = document.into_map();
    let text_of = |span| match map.origin(span) {
        Origin::Patch(edit) => {
            format!("patch {}: {}", edit.patch, &patches[edit.patch][edit.span.range()])
        }
        Origin::Original(span) => format!("original: {}", &before[span.range()]),
    };
    let list = &record.as_group().unwrap().permutations;
    let [changed, kept, added] = list.value.as_slice() else { panic!("{list:?}") };
    assert_eq!(text_of(changed.sound.span), "patch 1: set.aif");
    assert_eq!(text_of(changed.pitch.span()), "patch 1: 1.25");
    assert_eq!(text_of(changed.weight.span), "original: 20");
    assert_eq!(text_of(kept.sound.span), "original: kettle3.aif");
    assert_eq!(text_of(added.weight.span), "patch 0: 77");
    assert_eq!(text_of(added.sound.span), "patch 0: added.aif");
    assert_eq!(text_of(list.span), "patch 1: @REMOVE_NODES XPathExpression \"//Permutation[1]\"");
}

#[test]
fn a_cdata_section_is_text_as_it_stands() {
    let tree = Tree::parse("<Sound><![CDATA[a&amp;\r\nb]]></Sound>").unwrap();
    let text = tree.text_of(tree[Tree::ROOT].children[0]).unwrap();
    assert_eq!(tree[text].value, "a&amp;\nb");
}

/// The library recurses, and Windows gives a thread only 1 MiB of stack.
#[test]
fn xpaths_on_both_sides_of_the_depth_limit_fit_a_small_stack() {
    let select_each = || {
        let tree = Tree::parse("<Oni/>").unwrap();
        for (open, close) in [("-", ""), ("1+", ""), (".|", ""), ("not(", ")"), ("self::*[", "]")] {
            let select = |depth| {
                let text = format!("Oni[{}.{}]", open.repeat(depth), close.repeat(depth));
                xpath::XPath::parse(text).unwrap().select(&tree, &budget::Budget::new())
            };
            assert!(select(XPATH_DEPTH - 2).is_ok(), "{open}");
            for depth in [XPATH_DEPTH - 1, (XPATH_BYTES - 6) / (open.len() + close.len())] {
                assert!(
                    matches!(select(depth), Err(Interruption::OverLimit(OverLimit::XPath))),
                    "{open}"
                );
            }
        }
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(select_each).unwrap().join().unwrap();
}
