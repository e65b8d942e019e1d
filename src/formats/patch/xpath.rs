//! Evaluates XPath 1.0 over a [`Tree`], at a bounded cost.
//!
//! The library recurses on the expression and cannot be interrupted. So an expression is bounded
//! before it is parsed, and sees the tree through a view that charges for each look. Once the
//! budget is spent the view shows an empty tree, and the evaluation soon ends.

use std::cmp::Ordering;

use xpath_eval::{EvaluationContext, ExpandedName, Expr, NodeKind, PathExpr, PrimaryExpr, Value};

use super::budget::Budget;
use super::fault::Interruption;
use super::tree::{Kind, NodeId, Tree};
use super::{OverLimit, PatchFault};
use crate::limits;

#[derive(Debug)]
pub struct XPath {
    text: String,
    /// This is `None` if it is over a limit.
    expression: Option<Expr>,
}

impl XPath {
    pub fn parse(text: String) -> Result<Self, PatchFault> {
        if text.len() > limits::XPATH_BYTES || parser_depth(&text) > limits::XPATH_DEPTH {
            return Ok(Self { text, expression: None });
        }
        let expression =
            xpath_eval::parse(&text).map_err(|error| PatchFault::BadXPath(error.message))?;
        let xpath = Self { text, expression: None };
        if depth(&expression) > limits::XPATH_DEPTH {
            return Ok(xpath);
        }
        xpath.check(&expression)?;
        Ok(Self { expression: Some(expression), ..xpath })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn select(&self, tree: &Tree, budget: &Budget) -> Result<Vec<NodeId>, Interruption> {
        let expression = self.expression.as_ref().ok_or(OverLimit::XPath)?;
        let nodes = self.evaluate(expression, tree, budget);
        budget.spend(0)?;
        Ok(nodes?.ok_or(PatchFault::NotNodes)?)
    }

    /// XmlTools refuses an unknown function or a wrong argument even where no node leads to it. The
    /// library meets one only by evaluating it, so each part that might be passed by is tried
    /// alone.
    fn check(&self, expression: &Expr) -> Result<(), PatchFault> {
        let tree = Tree::empty();
        let budget = Budget::new();
        self.evaluate(expression, &tree, &budget)?.ok_or(PatchFault::NotNodes)?;
        let mut pending = vec![expression];
        while let Some(next) = pending.pop() {
            let (always, sometimes) = parts(next);
            for part in &sometimes {
                self.evaluate(part, &tree, &budget)?;
            }
            pending.extend(always.into_iter().chain(sometimes));
        }
        Ok(())
    }

    /// Returns the nodes that `expression` gives, or `None` if it gives a value of another type.
    fn evaluate(
        &self,
        expression: &Expr,
        tree: &Tree,
        budget: &Budget,
    ) -> Result<Option<Vec<NodeId>>, PatchFault> {
        let meter = Meter {
            tree,
            budget,
            // Each node may be tested against the whole expression.
            steps_per_node: self.text.len().div_ceil(16),
            // A string may be compared with every node's, and `translate` is quadratic.
            steps_per_string: tree.node_count().div_ceil(16),
            steps_per_byte: if self.text.contains("translate") { 128 } else { 1 },
        };
        let context = EvaluationContext::new(View { meter: &meter, id: Tree::ROOT });
        match xpath_eval::evaluate(expression, &context) {
            Ok(Value::NodeSet(nodes)) => {
                let mut ids: Vec<_> = nodes.iter().map(|node| node.id).collect();
                ids.sort_unstable();
                Ok(Some(ids))
            }
            Ok(_) => Ok(None),
            Err(error) => Err(PatchFault::BadXPath(error.to_string())),
        }
    }
}

/// Returns the direct parts of an expression: those that are always evaluated with it, and the
/// others.
fn parts(expression: &Expr) -> (Vec<&Expr>, Vec<&Expr>) {
    let (filter, path) = match expression {
        Expr::Or(left, right) | Expr::And(left, right) => return (vec![left], vec![right]),
        Expr::Equality(left, _, right)
        | Expr::Relational(left, _, right)
        | Expr::Additive(left, _, right)
        | Expr::Multiplicative(left, _, right)
        | Expr::Union(left, right) => return (vec![left, right], Vec::new()),
        Expr::Negate(inner) => return (vec![inner], Vec::new()),
        Expr::Path(PathExpr::Location(path)) => (None, Some(path)),
        Expr::Path(PathExpr::Filter(filter)) => (Some(filter), None),
        Expr::Path(PathExpr::FilterLocation(filter, path)) => (Some(filter), Some(path)),
    };
    let operands = match filter.map(|filter| &filter.primary) {
        Some(PrimaryExpr::Parenthesized(inner)) => vec![inner.as_ref()],
        Some(PrimaryExpr::Function(call)) => call.args.iter().collect(),
        _ => Vec::new(),
    };
    let steps = path.into_iter().flat_map(|path| &path.steps);
    let predicates = filter.into_iter().flat_map(|filter| &filter.predicates);
    (operands, predicates.chain(steps.flat_map(|step| &step.predicates)).collect())
}

/// Returns how deeply expressions nest. Each operator in a chain adds a level.
fn depth(expression: &Expr) -> usize {
    let one_deeper = |outer: &Vec<_>| {
        let mut inner = Vec::new();
        for (always, sometimes) in outer.iter().copied().map(parts) {
            inner.extend(always.into_iter().chain(sometimes));
        }
        (!inner.is_empty()).then_some(inner)
    };
    std::iter::successors(Some(vec![expression]), one_deeper).count()
}

/// Returns a bound on how deeply the parser recurses: once for each open bracket, and each minus
/// sign.
fn parser_depth(text: &str) -> usize {
    let mut quote = None;
    let mut previous = ' ';
    let mut depth = 0_usize;
    let mut deepest = 0;
    for character in text.chars() {
        match (quote, character) {
            (Some(open), _) if open == character => quote = None,
            (None, '\'' | '"') => quote = Some(character),
            (None, '(' | '[') => depth = depth.saturating_add(1),
            (None, '-') if !previous.is_alphanumeric() => depth = depth.saturating_add(1),
            (None, ')' | ']') => depth = depth.saturating_sub(1),
            _ => {}
        }
        previous = character;
        deepest = deepest.max(depth);
    }
    deepest
}

struct Meter<'a> {
    tree: &'a Tree,
    budget: &'a Budget,
    steps_per_node: usize,
    steps_per_string: usize,
    steps_per_byte: usize,
}

impl Meter<'_> {
    fn allows_nodes(&self, count: usize) -> bool {
        self.budget.spend(count.saturating_add(1).saturating_mul(self.steps_per_node)).is_ok()
    }

    fn allows_text(&self, text: &str) -> bool {
        self.budget.spend(text.len().saturating_mul(self.steps_per_byte)).is_ok()
    }
}

#[derive(Clone, Copy)]
struct View<'a> {
    meter: &'a Meter<'a>,
    id: NodeId,
}

impl<'a> View<'a> {
    fn views(self, ids: &'a [NodeId]) -> impl Iterator<Item = Self> + 'a {
        let shown = if self.meter.allows_nodes(ids.len()) { ids } else { &[] };
        shown.iter().map(move |&id| Self { id, ..self })
    }

    fn append_text(self, text: &mut String) {
        let node = &self.meter.tree[self.id];
        if self.meter.allows_text(&node.value) {
            text.push_str(&node.value);
            self.views(&node.children).for_each(|child| child.append_text(text));
        }
    }
}

impl PartialEq for View<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for View<'_> {}

impl<'a> xpath_eval::Node<'a> for View<'a> {
    fn kind(self) -> NodeKind {
        match self.meter.tree[self.id].kind {
            Kind::Root => NodeKind::Root,
            Kind::Element => NodeKind::Element,
            Kind::Attribute => NodeKind::Attribute,
            Kind::Text | Kind::CData => NodeKind::Text,
        }
    }

    fn parent(self) -> Option<Self> {
        let node = &self.meter.tree[self.id];
        // The library relies on an attribute's having a parent.
        let is_shown = self.meter.allows_nodes(0) || node.kind == Kind::Attribute;
        node.parent.filter(|_| is_shown).map(|id| Self { id, ..self })
    }

    fn children(self) -> impl Iterator<Item = Self> + 'a {
        self.views(&self.meter.tree[self.id].children)
    }

    fn attributes(self) -> impl Iterator<Item = Self> + 'a {
        self.views(&self.meter.tree[self.id].attributes)
    }

    fn namespaces(self) -> impl Iterator<Item = Self> + 'a {
        std::iter::empty()
    }

    fn expanded_name(self) -> Option<ExpandedName> {
        let name = &self.meter.tree[self.id].name;
        let is_shown = !name.is_empty() && self.meter.allows_text(name);
        is_shown.then(|| ExpandedName { namespace_uri: None, local_name: name.clone() })
    }

    fn has_expanded_name(self, namespace_uri: Option<&str>, local_name: &str) -> bool {
        namespace_uri.is_none() && self.meter.tree[self.id].name == local_name
    }

    fn string_value(self) -> String {
        let mut text = String::new();
        if self.meter.budget.spend(self.meter.steps_per_string).is_ok() {
            self.append_text(&mut text);
        }
        text
    }

    fn document_order(self, other: Self) -> Ordering {
        self.id.cmp(&other.id)
    }
}

#[cfg(test)]
mod tests {
    use super::{PatchFault, XPath, parser_depth};

    #[test]
    fn an_unknown_function_is_refused_inside_parentheses_too() {
        assert!(XPath::parse("(a[true()])[1]".into()).is_ok());
        let refusal = XPath::parse("(a[nonsense()])[1]".into());
        assert!(matches!(refusal, Err(PatchFault::BadXPath(_))));
    }

    #[test]
    fn brackets_count_outside_quotes_only() {
        assert_eq!(parser_depth("a[.='(((']"), 1);
        assert_eq!(parser_depth("a[.='x' or ((b))]"), 3);
        assert_eq!(parser_depth(r#"a[.="it's" or ((b))]"#), 3);
    }
}
