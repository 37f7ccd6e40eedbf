//! Packed forms against long ones, which take no short cut.

use std::collections::HashMap;

use super::{Form, LongForm, PackedForm};
use crate::base::random::Random;
use crate::numbers::expression::{Node, Tree, joined};
use crate::numbers::rules::Op;

fn random_tree(size: usize, distinct: usize, random: &mut Random) -> Tree {
    if size == 1 {
        return Tree::from_slice(&[Node::leaf(random.below(distinct))]);
    }
    let left = 1 + random.below(size - 1);
    let [left, right] = [left, size - left].map(|size| random_tree(size, distinct, random));
    joined(&left, Op::ALL[random.below(4)], &right)
}

#[test]
fn packed_and_long_forms_tell_the_same_trees_apart() {
    let mut random = Random::new(1);
    let (mut to_long, mut to_packed) = (HashMap::new(), HashMap::new());
    for size in 1..=PackedForm::MOST_NUMBERS {
        for distinct in [1, 2, 3, PackedForm::MOST_NUMBERS] {
            for _ in 0..3000 {
                let tree = random_tree(size, distinct, &mut random);
                let (packed, long) = (PackedForm::of_tree(&tree), LongForm::<u8>::of_tree(&tree));
                assert!(*to_long.entry(packed).or_insert(long.clone()) == long, "{tree:?}");
                assert!(*to_packed.entry(long).or_insert(packed) == packed, "{tree:?}");
            }
        }
    }
}
