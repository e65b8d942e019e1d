//! Makes the files of a listing. What the listing does not say of a file is valid.

use super::described::{Described, set_field};
use super::xml;
use crate::support::*;

/// A line at the margin, and the lines that are indented below it.
struct Item {
    head: String,
    body: String,
}

fn items(listing: &str) -> Vec<Item> {
    let mut items: Vec<Item> = Vec::new();
    for line in listing.lines() {
        match line.strip_prefix("    ") {
            Some(inner) => items.last_mut().unwrap().body += &format!("{inner}\n"),
            None => items.push(Item { head: line.into(), body: String::new() }),
        }
    }
    items
}

pub fn files(listing: &str) -> Tree {
    let items = items(listing);
    let mut tree = Tree::default();
    for Item { head: path, body } in &items {
        let (length, body) = split_length(body);
        let (stem, extension) = path.rsplit_once('.').unwrap();
        let name = stem.rsplit('/').next().unwrap();
        let mut bytes = match extension {
            "cfg" | "oni-patch" | "toml" | "txt" => body.into(),
            "bsl" => format!("func void main(void)\n{{\n{body}}}\n").into(),
            "xml" | "oni" if name == "DOORgate" => {
                let both = sources([door("")]).with_oni("", &door(""), Windows);
                both.files[path].clone()
            }
            "wav" if !name.starts_with("SNDD") => single_file(&format!("SNDD{name}"), "wav", body),
            "xml" => xml::around(name, body).into(),
            "zip" => files(body).zip(),
            "oni" | "wav" | "aif" => single_file(name, extension, body),
            "dat" | "raw" | "sep" => {
                let dat = items.iter().find(|item| item.head == format!("{stem}.dat")).unwrap();
                level_file(name, extension, &dat.body)
            }
            _ => panic!("`{path}` is of no known kind"),
        };
        if let Some(length) = length {
            bytes.truncate(length);
        }
        tree.add(path, bytes);
    }
    tree
}

/// Takes off a first line that says how much of the file there is.
fn split_length(body: &str) -> (Option<usize>, &str) {
    match body.strip_prefix("the first ").and_then(|rest| rest.split_once(" bytes only\n")) {
        Some((length, rest)) => (Some(length.parse().unwrap()), rest),
        None => (None, body.trim_start_matches("the whole file\n")),
    }
}

fn single_file(name: &str, extension: &str, description: &str) -> Vec<u8> {
    let edition = if extension == "aif" { Mac } else { Windows };
    let described = Described::new(name, edition, description);
    let mut tree = match extension {
        "oni" => Tree::default().with_oni("", &described.resource, described.edition),
        _ => Tree::default().with_source("", &described.resource, described.edition),
    };
    described.spoil(&mut tree);
    tree.file(&format!("{name}.{extension}")).clone()
}

/// One file of the level whose `.dat` has this description.
fn level_file(name: &str, extension: &str, description: &str) -> Vec<u8> {
    let mut packed_as = name;
    let mut edition = Windows;
    let mut header_fields = Vec::new();
    let mut held = Vec::new();
    let items = items(description);
    for Item { head, body } in &items {
        if let Some(platform) = head.strip_prefix("packed for ") {
            edition = super::described::edition(platform);
        } else if let Some(file) = head.strip_prefix("packed as ") {
            packed_as = file.trim_end_matches(".dat");
        } else if let Some(field) = head.split_once(": ") {
            header_fields.push(field);
        } else {
            held.push(Described::new(head, edition, body));
        }
    }

    let (number, suffix) = packed_as.trim_start_matches("level").split_once('_').unwrap();
    let resources = held.iter().map(|described| described.resource.clone());
    let level = Level::new(number.parse().unwrap(), resources).plugin(suffix).on(edition);
    let mut tree = Tree::of_levels([level]);
    for (field, value) in header_fields {
        set_field(&mut tree, packed_as, field, value);
    }
    for described in &held {
        described.spoil(&mut tree);
    }
    tree.file(&format!("{packed_as}.{extension}")).clone()
}
