//! Finds the sound names in the XML of a template instance, whose fields OniSplit takes by
//! position. The rest of such a file is not judged.

use super::element::Element;
use super::fault::ShapeFault;
use super::reading::{Reading, with_bad_values};
use super::{Misplaced, SourceFault};
use crate::formats::referrers::templates::{
    GAME_SETTINGS, ONGS, ONLV, SCRIPT_FOLDER_BYTES, Template,
};
use crate::formats::referrers::{NAME_BYTES, Referrer};

pub fn read(root: Element<'_>, template: &Template, instance_name: &[u8]) -> Reading<Referrer> {
    if template.tag == ONGS && instance_name != GAME_SETTINGS {
        return Reading::of(Referrer::default(), None);
    }
    with_bad_values(|bad_values| {
        let mut positions = Positions::default();
        if template.tag == ONLV {
            let folder = positions.child(root, 0, "Name")?.name_of_width(SCRIPT_FOLDER_BYTES);
            return Ok(positions.finish(Referrer::of_level(bad_values.note(folder).value)));
        }
        let mut plays = Vec::new();
        for run in template.runs {
            let step = |parent, &(position, name)| positions.child(parent, position, name);
            let parent = run.parents.iter().try_fold(root, step)?;
            for (position, field) in (run.position..).zip(run.fields) {
                // The ONGS has a list, which may stop early.
                let element = match template.tag {
                    ONGS => parent.children().nth(position),
                    _ => Some(positions.child(parent, position, field)?),
                };
                if let Some(element) = element {
                    let name = bad_values.note(element.name_of_width(NAME_BYTES));
                    plays.push(template.play(run.kind, field, name));
                }
            }
        }
        Ok(positions.finish(plays.into_iter().collect()))
    })
}

/// Takes children by position, and remembers the first that is only misnamed.
#[derive(Default)]
struct Positions {
    misnamed: Option<Misplaced>,
}

impl Positions {
    fn child<'a>(
        &mut self,
        parent: Element<'a>,
        position: usize,
        expected: &'static str,
    ) -> Result<Element<'a>, SourceFault> {
        let found = parent.children().nth(position).ok_or_else(|| {
            ShapeFault::NothingInPlace { parent: parent.name().into(), expected, position }
                .at(parent.tag_span())
        })?;
        if found.name() != expected {
            let misplaced = Misplaced {
                span: found.tag_span(),
                found: found.name().into(),
                expected,
                harmless: parent.child(expected).is_none(),
            };
            if !misplaced.harmless {
                return Err(SourceFault::Misplaced(misplaced));
            }
            self.misnamed.get_or_insert(misplaced);
        }
        Ok(found)
    }

    fn finish(self, referrer: Referrer) -> Reading<Referrer> {
        Reading::of(referrer, self.misnamed.map(SourceFault::Misplaced))
    }
}
