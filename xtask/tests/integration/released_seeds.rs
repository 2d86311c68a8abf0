//! What `gen` writes for a seed never changes.
//!
//! Each line of `released_seeds.txt` is a command, after the FNV-1a hash of its outputs for the
//! seeds 1 to 20. The hashes come from the release that first had the command. Only add lines.

use std::process::Command;

use crate::programs::PROGRAMS;

fn fnv1a(bytes: impl Iterator<Item = u8>) -> u64 {
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

#[test]
fn seeds_give_what_they_gave_when_released() {
    for line in include_str!("released_seeds.txt").lines() {
        let words: Vec<&str> = line.split(' ').collect();
        let output = |seed: u32| {
            let arguments = words[2..].iter().map(|word| word.replace("SEED", &seed.to_string()));
            Command::new(&PROGRAMS[words[1]]).args(arguments).output().unwrap().stdout
        };
        assert_eq!(format!("{:016x}", fnv1a((1..=20).flat_map(output))), words[0], "{line}");
    }
}
