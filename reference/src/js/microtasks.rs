//! The engine's own queue of promise jobs, one job at a time.

use rquickjs::{Ctx, qjs};

/// Runs one microtask, and says whether there was one.
pub(super) fn run_job(ctx: &Ctx<'_>) -> rquickjs::Result<bool> {
    let mut job_context = std::ptr::null_mut();
    // SAFETY: rquickjs can only run all jobs at once. The runtime is this live context's.
    let status = unsafe {
        qjs::JS_ExecutePendingJob(qjs::JS_GetRuntime(ctx.as_raw().as_ptr()), &mut job_context)
    };
    if status < 0 {
        Err(rquickjs::Error::Exception)
    } else {
        Ok(status > 0)
    }
}

pub(super) fn has_job(ctx: &Ctx<'_>) -> bool {
    // SAFETY: rquickjs offers this only outside a context. The runtime is this live context's.
    unsafe { qjs::JS_IsJobPending(qjs::JS_GetRuntime(ctx.as_raw().as_ptr())) }
}
