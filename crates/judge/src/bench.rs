//! Benchmarks a problem on its own `gen` families.

use std::time::Duration;

use criterion::{BenchmarkId, Criterion, SamplingMode};

use crate::{Problem, Request};

/// Times each method on every family at the sizes beside it, with verification but without reading
/// or printing. It takes criterion's flags from the command line.
///
/// # Panics
///
/// If an input cannot be made or solved.
pub fn bench<P: Problem>(plan: &[(&str, &[u32])]) {
    let brief = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(300));
    let mut criterion = brief.measurement_time(Duration::from_secs(2)).configure_from_args();
    for family in if P::FAMILIES.is_empty() { &["mixed"] } else { P::FAMILIES } {
        let mut group = criterion.benchmark_group(format!("{}/{family}", P::NAME));
        group.sampling_mode(SamplingMode::Flat);
        for &(method, sizes) in plan {
            for &size in sizes {
                let input = crate::generate::<P>(family, size, 1).expect("the size is in range");
                group.bench_function(BenchmarkId::new(method, size), |bencher| {
                    bencher.iter(|| {
                        P::solve(&input, &Request::new(method)).expect("the method takes this size")
                    });
                });
            }
        }
    }
    criterion.final_summary();
}
