//! The threaded tree against what its parent links alone imply.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

/// From a node up to the root, with both.
fn ancestors(tree: &Tree<i64>, node: usize) -> Vec<usize> {
    let parent = |&node: &usize| Some(tree.nodes[node].parent as usize).filter(|&up| up != node);
    std::iter::successors(Some(node), parent).collect()
}

fn assert_threaded(tree: &Tree<i64>) {
    for top in 0..tree.nodes.len() {
        let below = |&node: &usize| ancestors(tree, node).contains(&top);
        let subtree: Vec<usize> = (0..tree.nodes.len()).filter(below).collect();
        let thread = std::iter::successors(Some(top), |&node| Some(tree.next[node] as usize));
        let mut stretch: Vec<usize> = thread.take(subtree.len()).collect();
        assert_eq!(stretch.last(), Some(&(tree.last[top] as usize)));
        stretch.sort_unstable();
        assert_eq!(stretch, subtree);
        assert_eq!(tree.previous[tree.next[top] as usize] as usize, top);
    }
}

fn link(residual_up: i64, residual_down: i64) -> Link<i64> {
    Link { arc: 0, points_up: true, residual_up, residual_down }
}

#[test]
fn regrafting_and_renumbering_keep_the_thread() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    let mut tree = Tree::star(&[0; 12], 9, 100);
    for round in 0..3000 {
        let [top, parent] = [(); 2].map(|()| random.random_range(0..12));
        let lengths = tree.find_cycle(top, parent, 1).lengths;
        let above = ancestors(&tree, top);
        let other = ancestors(&tree, parent);
        let apex = above[lengths[0]];
        assert_eq!(other[lengths[1]], apex);
        assert_eq!(above.iter().find(|node| other.contains(node)), Some(&apex));
        if apex == top {
            continue;
        }
        let stem = above.iter().take_while(|&&node| node != apex).count();
        let old_top = above[random.random_range(0..stem)];
        let moved = |node| i64::from(ancestors(&tree, node).contains(&old_top));
        let shifted: Vec<i64> = (0..13).map(|node| tree.potentials[node] + moved(node)).collect();
        tree.regraft(old_top, top, parent, link(1, 1), 1);
        assert_eq!((tree.nodes[top].parent as usize, &tree.potentials), (parent, &shifted));
        if round % 7 == 0 {
            let before = tree.original_potentials();
            tree.renumber();
            assert_eq!(tree.original_potentials(), before);
        }
        assert_threaded(&tree);
    }
}

#[test]
fn the_last_blocking_arc_from_the_apex_leaves() {
    // Node 1 hangs from 0, and 3 from 2. The cycle is root, 0, 1, 3, 2, root.
    let leaving = |rooms: [i64; 4], capacity| {
        let mut tree = Tree::star(&[0; 4], 9, 100);
        tree.regraft(1, 1, 0, link(0, 0), 0);
        tree.regraft(3, 3, 2, link(0, 0), 0);
        (0..4).for_each(|node| tree.links[node] = link(rooms[node], rooms[node]));
        let cycle = tree.find_cycle(1, 3, capacity);
        (cycle.units, cycle.leaving_node)
    };
    assert_eq!(leaving([5, 5, 5, 5], 5), (5, Some((2, false))));
    assert_eq!(leaving([5, 5, 6, 5], 5), (5, Some((3, false))));
    assert_eq!(leaving([5, 5, 6, 6], 5), (5, None));
    assert_eq!(leaving([5, 5, 6, 6], 6), (5, Some((1, true))));
    assert_eq!(leaving([4, 5, 6, 6], 6), (4, Some((0, true))));
}
