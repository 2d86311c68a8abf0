//! The memory that a running program holds, as Linux reports it.
//!
//! A cap on its address space would be simpler, but Java and Go reserve far more than they use,
//! and a refused allocation looks like any other crash.

use std::fs;
use std::path::Path;

pub fn is_measurable() -> bool {
    Path::new("/proc/thread-self/children").exists()
}

/// Whether a process and its descendants together, or any one of them at its peak, hold more than
/// `limit` bytes. A page that several of them share counts once.
pub fn exceeds(root: u32, limit: u64) -> bool {
    let (mut together, mut peak) = (0, 0);
    for process in tree(root) {
        let status = read(process, "status");
        together += bytes(&status, "RssAnon:").unwrap_or(0);
        peak = bytes(&status, "VmHWM:").unwrap_or(0).max(peak);
    }
    // Proportional sizes take a walk of the page tables, so they are read only when it matters.
    // A fork or an exit between two reads shifts the shares, so the sum has to be confirmed.
    let proportional = || tree(root).into_iter().filter_map(proportional_size).sum::<u64>();
    peak > limit || together > limit && proportional() > limit && proportional() > limit
}

/// The process's anonymous memory, with each page divided among the processes that share it.
/// Where the kernel will not say, shared pages count in full, so that the limit still binds.
fn proportional_size(process: u32) -> Option<u64> {
    bytes(&read(process, "smaps_rollup"), "Pss_Anon:")
        .or_else(|| bytes(&read(process, "status"), "RssAnon:"))
}

fn tree(root: u32) -> Vec<u32> {
    let mut found = Vec::new();
    let mut waiting = vec![root];
    while let Some(process) = waiting.pop() {
        found.push(process);
        for task in fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten() {
            let children = fs::read_to_string(task.path().join("children")).unwrap_or_default();
            waiting.extend(children.split_whitespace().filter_map(|id| id.parse::<u32>().ok()));
        }
    }
    found
}

/// A process that has just ended has no files, and holds nothing.
fn read(process: u32, file: &str) -> String {
    fs::read_to_string(format!("/proc/{process}/{file}")).unwrap_or_default()
}

fn bytes(text: &str, field: &str) -> Option<u64> {
    let value = text.lines().find_map(|line| line.strip_prefix(field))?;
    Some(1024 * value.trim_end_matches("kB").trim().parse::<u64>().ok()?)
}
