//! Checks for memory ahead of the work, because a failed allocation aborts with no clear error.

/// The system will not give the memory that an input needs.
#[derive(Debug, thiserror::Error)]
#[error("too little memory: this input needs about {} MB more", bytes.div_ceil(1_000_000))]
pub struct OutOfMemory {
    /// How much that is, beyond what is in use.
    pub bytes: u64,
}

/// Less than this is not worth checking.
const NEGLIGIBLE_BYTES: u64 = 1 << 20;

/// Reserves `bytes` and gives them back. Call it before a solve, with the most that it will take.
///
/// # Errors
///
/// The system refuses.
pub fn ensure_memory(bytes: u64) -> Result<(), OutOfMemory> {
    let mut probe = Vec::<u8>::new();
    if bytes > NEGLIGIBLE_BYTES {
        let size = usize::try_from(bytes).unwrap_or(usize::MAX);
        probe.try_reserve_exact(size).map_err(|_| OutOfMemory { bytes })?;
    }
    std::hint::black_box(probe);
    Ok(())
}

/// What a thread takes for its stack, and the system's allocator for its heap.
const THREAD_BYTES: u64 = 140 << 20;

/// The most threads, up to `wanted`, for which there is memory, when n of them need `bytes(n)`.
///
/// # Errors
///
/// There is too little even for one.
pub fn affordable_threads(
    wanted: usize,
    bytes: impl Fn(usize) -> u64,
) -> Result<usize, OutOfMemory> {
    let fits = |&threads: &usize| {
        ensure_memory(bytes(threads) + (threads as u64 - 1) * THREAD_BYTES).is_ok()
    };
    let mut halvings = std::iter::successors(Some(wanted), |threads| Some(threads / 2))
        .take_while(|&threads| threads > 1);
    halvings.find(fits).map_or_else(|| ensure_memory(bytes(1)).map(|()| 1), Ok)
}
