//! The library's `dimacs` example.

use crate::programs::run;

#[test]
fn an_assignment_must_match_all_of_the_smaller_side() {
    for (problem, verdict) in [
        ("p asn 4 2/n 1/n 2/a 1 3 5/a 2 3 7", "s infeasible\n"),
        ("p asn 5 2/n 1/n 2/n 3/a 1 4 5/a 2 4 7", "s infeasible\n"),
        ("p asn 3 2/n 1/n 2/a 1 3 5/a 2 3 7", "s 5\nf 1 3 1\n"),
        ("p asn 3 2/n 1/a 1 2 5/a 1 3 7", "s 5\nf 1 2 1\n"),
    ] {
        let (code, said) = run("dimacs", &[], &problem.replace('/', "\n"));
        assert!(code == 0 && said.starts_with(verdict), "{problem}: {said}");
    }
}
