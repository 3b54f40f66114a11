//! Windows has no process groups to kill. A job object takes their place: its processes, and all
//! that they start, are killed when its handle is closed, which our own death does too.

use std::collections::BTreeMap;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle, RawHandle};
use std::process::{Child, Command};
use std::ptr;
use std::sync::{LazyLock, Mutex};

use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation,
    SetInformationJobObject,
};
use windows_sys::Win32::System::Threading::GetCurrentProcess;

use super::lock;

static JOBS: Mutex<BTreeMap<u32, OwnedHandle>> = Mutex::new(BTreeMap::new());

/// A child runs for a moment before it has its own job. It is born into ours, which covers that.
pub fn isolate(_: &mut Command) {
    // SAFETY: `GetCurrentProcess` gives a constant.
    static OURS: LazyLock<Option<OwnedHandle>> =
        LazyLock::new(|| job_around(unsafe { GetCurrentProcess() }));
    LazyLock::force(&OURS);
}

/// This fails if the child has ended already. What it left behind then goes when we do.
pub fn adopt(child: &Child) {
    lock(&JOBS).extend(job_around(child.as_raw_handle()).map(|job| (child.id(), job)));
}

pub fn kill_group(leader: u32) {
    lock(&JOBS).remove(&leader);
}

pub use kill_group as kill_process;

fn job_around(process: RawHandle) -> Option<OwnedHandle> {
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    let (address, size) = (ptr::from_ref(&limits).cast(), size_of_val(&limits) as u32);
    // SAFETY: the new handle is checked and owned by nobody else, `limits` outlives the call that
    // reads it, and the caller holds `process` open.
    unsafe {
        let job = Some(CreateJobObjectW(ptr::null(), ptr::null())).filter(|it| !it.is_null())?;
        let owned = OwnedHandle::from_raw_handle(job);
        let is_set = SetInformationJobObject(job, JobObjectExtendedLimitInformation, address, size);
        (is_set != 0 && AssignProcessToJobObject(job, process) != 0).then_some(owned)
    }
}
