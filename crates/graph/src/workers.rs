//! Threads that share many short, independent jobs of one solve.

#[cfg(feature = "threads")]
use rayon::prelude::*;

/// With no pool, every job runs on the calling thread.
#[derive(Default)]
pub struct Workers {
    #[cfg(feature = "threads")]
    pool: Option<rayon::ThreadPool>,
}

impl Workers {
    /// As many threads as the [`Control`](crate::Control) allows, up to `most`.
    #[cfg_attr(not(feature = "threads"), expect(unused_variables))]
    pub fn up_to(most: usize) -> Self {
        Self {
            #[cfg(feature = "threads")]
            pool: Some(most.min(crate::control::threads()))
                .filter(|&threads| threads > 1)
                .and_then(|threads| {
                    rayon::ThreadPoolBuilder::new().num_threads(threads).build().ok()
                }),
        }
    }

    /// Runs `work` on one of the threads, from where jobs are handed out much sooner. It cannot see
    /// the `Control` there.
    pub fn enter<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        #[cfg(feature = "threads")]
        if let Some(pool) = &self.pool {
            return pool.install(work);
        }
        work()
    }

    pub fn for_each<T: Send>(&self, jobs: impl Iterator<Item = T>, work: impl Fn(T) + Send + Sync) {
        #[cfg(feature = "threads")]
        if let Some(pool) = &self.pool {
            let jobs: Vec<T> = jobs.collect();
            return pool.install(|| jobs.into_par_iter().with_max_len(1).for_each(work));
        }
        jobs.for_each(work);
    }
}
