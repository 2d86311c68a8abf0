//! The families of `gen`.

use solver_judge::Error;
use solver_judge::random::{Random, RngExt, SliceRandom};

use crate::domino::{CONTEST_FACE, Domino, MOST_DOMINOES};

pub fn dominoes(family: &str, size: u32, random: &mut Random) -> Result<Vec<Domino>, Error> {
    if u64::from(size) > MOST_DOMINOES {
        return Err(Error::Usage(format!("sets go up to --size {MOST_DOMINOES}")));
    }
    let mut dominoes = match family {
        "pips" => walk(size, CONTEST_FACE + 1, random),
        "labels" => walk(size, (size / 10).max(2), random),
        _ => mixed(size, random),
    };
    dominoes.iter_mut().for_each(|domino| domino.shuffle(random));
    dominoes.shuffle(random);
    Ok(dominoes)
}

/// A chain over the faces below `faces`.
fn walk(length: u32, faces: u32, random: &mut Random) -> Vec<Domino> {
    let mut end = random.random_range(0..faces);
    let mut extend = |_| {
        let next = random.random_range(0..faces);
        [std::mem::replace(&mut end, next), next]
    };
    (0..length).map(&mut extend).collect()
}

/// Makes a chain end on the face that it starts with.
fn closed(mut chain: Vec<Domino>) -> Vec<Domino> {
    if let (Some(&[start, _]), Some(last)) = (chain.first(), chain.len().checked_sub(1)) {
        chain[last][1] = start;
    }
    chain
}

fn mixed(most: u32, random: &mut Random) -> Vec<Domino> {
    let count = match random.random_range(0..4) {
        0 => most,
        1 => random.random_range(1..=most.min(8)),
        _ => random.random_range(1..=most),
    };
    let faces = random.random_range(2..=CONTEST_FACE + 1);
    let dominoes = match random.random_range(0..6) {
        0 => (0..count).flat_map(|_| walk(1, faces, random)).collect(),
        1 => closed(walk(count, faces, random)),
        2 => {
            // The degrees allow a chain, but the two groups share no face.
            let apart = random.random_range(0..count);
            let first_faces = random.random_range(1..faces);
            let ring = closed(walk(count - apart, first_faces, random));
            let other = walk(apart, faces - first_faces, random);
            ring.into_iter()
                .chain(other.into_iter().map(|domino| domino.map(|face| face + first_faces)))
                .collect()
        }
        3 => {
            let mut chain = walk(count.div_ceil(2), faces, random);
            let doubles: Vec<Domino> =
                chain.iter().take(count as usize / 2).map(|&[face, _]| [face; 2]).collect();
            chain.extend(doubles);
            chain
        }
        _ => walk(count, faces, random),
    };
    let mut names: Vec<u32> = (0..=CONTEST_FACE).collect();
    names.shuffle(random);
    dominoes.into_iter().map(|domino: Domino| domino.map(|face| names[face as usize])).collect()
}
