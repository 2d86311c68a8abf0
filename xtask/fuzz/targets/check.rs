#![no_main]

use solver_fuzz::judge;

libfuzzer_sys::fuzz_target!(|output: &[u8]| {
    let seed = output.len() as u8;
    judge::<tiling::Tiling>(seed, output);
    judge::<retiling::Retiling>(seed, output);
    judge::<dominoes::Dominoes>(seed, output);
});
