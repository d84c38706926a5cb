//! The moves of every replay of one answer, as a tree in which replays share their common prefix.

/// The last move of a replay, or `None` if it has no moves.
pub type HistoryNode = Option<usize>;

/// The nodes of the tree, each as its parent and its move index.
#[derive(Default)]
pub struct MoveHistory(Vec<(HistoryNode, u8)>);

impl MoveHistory {
    /// Returns the node for `move_index` after the moves of `parent`.
    pub fn append_move(&mut self, parent: HistoryNode, move_index: usize) -> usize {
        self.0.push((parent, move_index.try_into().unwrap_or(u8::MAX)));
        self.0.len() - 1
    }

    /// Returns the move indexes that lead to `node`, in order.
    pub fn list_moves(&self, mut node: HistoryNode) -> Vec<u8> {
        let mut move_indexes = Vec::new();
        while let Some(index) = node {
            let (parent, move_index) = self.0[index];
            move_indexes.push(move_index);
            node = parent;
        }
        move_indexes.reverse();
        move_indexes
    }
}
