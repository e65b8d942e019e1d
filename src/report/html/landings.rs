//! Chooses the card that a finding links to. A group's finding lies in the chain of each of its
//! users.

use std::collections::BTreeMap;

use foldhash::HashMap;

use crate::input::Platform;
use crate::lint::chains::Chain;
use crate::lint::tree::{NodeFindings, Player, PlayerKind, TreeNode};

/// Says how well a card shows a finding. Earlier fields count for more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Merit {
    /// An alternate is only named in the chain of its user.
    is_drawn_whole: bool,
    is_played_directly: bool,
    has_players: bool,
    is_audio: bool,
}

impl Merit {
    /// There is no `node` for the card of a player.
    pub fn of(chain: &Chain, node: Option<&TreeNode>) -> Self {
        let players = chain.root.players();
        let plays =
            |player: &Player| player.kind != PlayerKind::Impulse && player.play.dormant.is_none();
        Self {
            is_drawn_whole: node.is_none_or(|node| node.abridged.is_none()),
            is_played_directly: players.iter().any(plays),
            has_players: !players.is_empty(),
            is_audio: node.is_some_and(|node| !node.audio.is_empty()),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Landing {
    pub card: usize,
    /// Holds the only platform that has the card's chain.
    pub platform: Option<Platform>,
    merit: Merit,
}

#[derive(Default)]
pub struct Landings {
    card_count: usize,
    /// Holds each finding's best card so far, among the chains of each platform and those of both.
    best: HashMap<usize, BTreeMap<Option<Platform>, Landing>>,
}

impl Landings {
    /// Returns the number of a new card, unless it has no findings.
    pub fn add(
        &mut self,
        findings: &NodeFindings,
        platform: Option<Platform>,
        merit: Merit,
    ) -> Option<usize> {
        let landing = Landing { card: self.card_count, platform, merit };
        for &finding in findings.0.keys() {
            let best = self.best.entry(finding).or_default().entry(platform).or_insert(landing);
            if merit > best.merit {
                *best = landing;
            }
        }
        self.card_count += 1;
        (!findings.0.is_empty()).then_some(landing.card)
    }

    /// Returns one card for both platforms, or else one for each that has the finding.
    pub fn of(&self, finding: &usize) -> Vec<Landing> {
        let all = self.best.get(finding).into_iter().flat_map(BTreeMap::values).copied();
        let (shared, own): (Vec<_>, Vec<_>) = all.partition(|landing| landing.platform.is_none());
        let best_of = |landings: &[Landing]| landings.iter().map(|landing| landing.merit).max();
        if best_of(&shared) >= best_of(&own) { shared } else { own }
    }
}
