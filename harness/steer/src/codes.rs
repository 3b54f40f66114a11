//! The codes that Rust shares with the preloaded libraries. The build script includes this file,
//! and hands each to the C compiler as a macro.

macro_rules! codes {
    ($($(#[$doc:meta])* $name:ident = $value:expr;)*) => {
        $($(#[$doc])* pub const $name: u8 = $value;)*
        #[allow(dead_code, reason = "the build script's")]
        pub const ALL: &[(&str, u8)] = &[$((stringify!($name), $value)),*];
    };
}

codes! {
    /// The steps of an `s1` schedule.
    STEP_TIMER_CALL = 0;
    STEP_TIMERS_PHASE = 1;
    STEP_POLL = 2;
    /// The points of an `s2` schedule, as the letters that it is written with.
    POINT_TIMER_CALL = b't';
    POINT_TIMERS_PHASE = b'p';
    POINT_ALL_LATE = b'l';
    POINT_CHOICE = b'c';
    POINT_EARLY_JOB = b'e';
    POINT_JOB_START = b's';
    POINT_JOB_REPORT = b'r';
    POINT_READINESS = b'f';
    POINT_AFTER_POLL = b'a';
    POINT_WORKER_PAUSE = b'w';
}
