//! A process tree: a program and all its descendants, killed together on drop and on Ctrl-C.

use std::process::{Command, ExitStatus};
use std::sync::Once;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::hint::cannot_start;
use super::signals::on_termination;
use crate::Error;

/// Set in the program's environment, so that it still marks a process that has left the group.
const MARKER: &str = "SOLVER_JUDGE_RUN";

static STARTED: AtomicUsize = AtomicUsize::new(0);
static GUARDS: AtomicUsize = AtomicUsize::new(0);
static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub struct ProcessTree {
    child: Box<dyn ChildWrapper>,
    marker: String,
    _guard: InterruptGuard,
}

/// While one of these lives, Ctrl-C does not exit. It makes every run an [`Error::Interrupted`].
pub struct InterruptGuard(());

impl InterruptGuard {
    pub fn new() -> Self {
        static HANDLER: Once = Once::new();
        HANDLER.call_once(|| {
            on_termination(|| {
                INTERRUPTED.store(true, SeqCst);
                if GUARDS.load(SeqCst) == 0 {
                    std::process::exit(Error::Interrupted.exit_code().into());
                }
            });
        });
        GUARDS.fetch_add(1, SeqCst);
        Self(())
    }
}

impl Drop for InterruptGuard {
    fn drop(&mut self) {
        GUARDS.fetch_sub(1, SeqCst);
    }
}

impl ProcessTree {
    pub fn start(mut command: Command) -> Result<Self, Error> {
        let guard = InterruptGuard::new();
        if INTERRUPTED.load(SeqCst) {
            return Err(Error::Interrupted);
        }
        let marker = format!("{}.{}", std::process::id(), STARTED.fetch_add(1, SeqCst));
        let program = command.get_program().to_owned();
        command.env(MARKER, &marker);
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let child = command.spawn().map_err(|cause| cannot_start(program.as_ref(), &cause))?;
        Ok(Self { child, marker, _guard: guard })
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// The program's own status, once it has ended.
    pub fn status(&mut self) -> Result<Option<ExitStatus>, Error> {
        if INTERRUPTED.load(SeqCst) {
            return Err(Error::Interrupted);
        }
        self.child.inner_mut().try_wait().map_err(Error::file("the program"))
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        // Both fail only if there is nothing left to stop.
        self.child.start_kill().ok();
        kill_escaped(&self.marker);
        self.child.inner_mut().wait().ok();
    }
}

/// Wrappers such as `timeout` and `setsid` move their child out of the process group.
#[cfg(target_os = "linux")]
fn kill_escaped(marker: &str) {
    use rustix::process::{Pid, Signal, kill_process};

    let entry = format!("{MARKER}={marker}");
    for process in std::fs::read_dir("/proc").into_iter().flatten().flatten() {
        if let Some(pid) =
            process.file_name().to_str().and_then(|name| Pid::from_raw(name.parse().ok()?))
            && let Ok(environment) = std::fs::read(process.path().join("environ"))
            && environment.split(|&byte| byte == 0).any(|found| found == entry.as_bytes())
        {
            kill_process(pid, Signal::KILL).ok();
        }
    }
}

#[cfg(not(target_os = "linux"))]
fn kill_escaped(_marker: &str) {}
