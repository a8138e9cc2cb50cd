//! The functional table: a persistent binary search tree.
//!
//! No node is ever changed. To bind a name is to copy the path down to its place and share the rest,
//! so every older environment still stands, and to leave a scope is just to go back to one. The tree is
//! not balanced: names that come in alphabetical order make it a list.

use std::cmp::Ordering;

use super::{Cost, SymbolTable};

pub type TreeNodeId = usize;

#[derive(Clone, Copy, Debug)]
pub struct TreeNode<'a, V> {
    pub name: &'a str,
    pub value: V,
    /// The names before this one, then those after it.
    pub children: [Option<TreeNodeId>; 2],
}

/// One version of the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Environment {
    /// How many bindings had been made when it was.
    pub number: u32,
    pub root: Option<TreeNodeId>,
}

#[derive(Clone, Debug)]
pub struct SearchTree<'a, V> {
    /// In the order that they were made.
    pub nodes: Vec<TreeNode<'a, V>>,
    pub current: Environment,
    /// The environment around each open scope, outermost first.
    pub enclosing: Vec<Environment>,
    bindings: u32,
}

impl<V> Default for SearchTree<'_, V> {
    fn default() -> Self {
        SearchTree { nodes: Vec::new(), current: Environment::default(), enclosing: Vec::new(), bindings: 0 }
    }
}

impl<'a, V: Copy> SearchTree<'a, V> {
    /// The nodes that a search for `name` visits. It ends at the name, or where the name would hang.
    pub fn path(&self, environment: Environment, name: &str) -> impl Iterator<Item = TreeNodeId> {
        std::iter::successors(environment.root, move |&id| {
            self.nodes[id].children[side(name, self.nodes[id].name)?]
        })
    }

    fn add(&mut self, node: TreeNode<'a, V>) -> TreeNodeId {
        self.nodes.push(node);
        self.nodes.len() - 1
    }
}

/// Which child of the node `other` leads to `name`. `None` if it is that node.
fn side(name: &str, other: &str) -> Option<usize> {
    Some(name.cmp(other)).filter(|order| order.is_ne()).map(|order| usize::from(order == Ordering::Greater))
}

impl<'a, V: Copy> SymbolTable<'a, V> for SearchTree<'a, V> {
    fn enter(&mut self) {
        self.enclosing.push(self.current);
    }

    fn bind(&mut self, name: &'a str, value: V) -> Cost {
        let mut path: Vec<_> = self.path(self.current, name).collect();
        let probes = path.len() as u32;
        let replaced = path.pop_if(|last| self.nodes[*last].name == name);
        let children = replaced.map_or([None; 2], |old| self.nodes[old].children);
        let mut copy = self.add(TreeNode { name, value, children });
        for &original in path.iter().rev() {
            let mut parent = self.nodes[original];
            parent.children[usize::from(name > parent.name)] = Some(copy);
            copy = self.add(parent);
        }
        self.bindings += 1;
        self.current = Environment { number: self.bindings, root: Some(copy) };
        Cost { probes, allocated: path.len() as u32 + 1, undone: 0 }
    }

    fn look_up(&self, name: &str) -> (Option<V>, Cost) {
        let mut cost = Cost::default();
        let last = self.path(self.current, name).inspect(|_| cost.probes += 1).last();
        (last.map(|id| self.nodes[id]).filter(|node| node.name == name).map(|node| node.value), cost)
    }

    fn leave(&mut self) -> Cost {
        self.current = self.enclosing.pop().unwrap_or_default();
        Cost::default()
    }
}
