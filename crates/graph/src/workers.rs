//! Threads that share many short, independent jobs of one solve.

/// With no pool, every job runs on the calling thread.
#[derive(Default)]
pub struct Workers {
    #[cfg(feature = "threads")]
    pool: Option<rayon_core::ThreadPool>,
}

impl Workers {
    /// As many threads as the [`Control`](crate::Control) allows, up to `most`.
    #[cfg_attr(not(feature = "threads"), expect(unused_variables))]
    pub fn up_to(most: usize) -> Self {
        Self {
            #[cfg(feature = "threads")]
            pool: (most > 1)
                .then(|| most.min(crate::Control::current().thread_limit()))
                .filter(|&threads| threads > 1)
                .and_then(|threads| {
                    rayon_core::ThreadPoolBuilder::new().num_threads(threads).build().ok()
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
            let work = &work;
            let mut jobs = jobs;
            let Some(first) = jobs.next() else { return };
            return pool.in_place_scope(|scope| {
                jobs.for_each(|job| scope.spawn(move |_| work(job)));
                work(first);
            });
        }
        jobs.for_each(work);
    }
}
