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
    /// A job does its work just before the main thread prints.
    POINT_JOB_BEFORE_LINE = b'k';
    /// The only child or worker goes first, before the main thread acts or prints.
    POINT_ACTOR_FIRST = b'i';
    POINT_ACTOR_BEFORE_LINE = b'j';
    POINT_JOB_START = b's';
    POINT_JOB_REPORT = b'r';
    POINT_READINESS = b'f';
    POINT_AFTER_POLL = b'a';
    /// In a search, the main thread stalls until the timer of a child or a worker is due.
    POINT_WORKER_PAUSE = b'w';
    /// A pause before the program reads `Date`.
    POINT_DATE_READING = b'd';
    /// A pause before it reads `hrtime` or `performance.now`.
    POINT_HRTIME_READING = b'u';
    /// With 1, the timer of the timer call of this number is early by the program's clocks.
    POINT_EARLY_TIMER = b'y';
    /// A child or a worker begins late. It is the first point of its own scope.
    POINT_SLOW_START = b'b';
    /// A pause before the first poll after the start of a child or a worker, which so gets ahead.
    POINT_HEAD_START = b'g';
    /// A read of a TCP connection gives only so many of the bytes that are there.
    POINT_SPLIT = b'v';
    /// A shaken runtime pauses before its script sends, prints or opens a file.
    POINT_SCRIPT_CALL = b'q';
    /// In a shaken runtime, the number of the jobs that name no file.
    NO_FILE = 1;
    /// The date, in Unix seconds: in scope 0 as the run begins, else as the scope does.
    POINT_DATE = b'n';
    /// A random draw, which a preloaded script makes a point of.
    POINT_DRAW = b'm';
    /// Of a whole hunted run, and not the library's: the order of its tests, its time zone, and the
    /// seconds after which its replay has hung.
    POINT_ORDER = b'o';
    POINT_ZONE = b'z';
    POINT_HANG_LIMIT = b'h';
    /// What the library tells whoever stops it at its system calls, in one whose first argument is
    /// `MARK`. The letter of a kind of point is a mark too.
    MARK = 0x6c;
    MARK_BEGIN = 0;
    MARK_SUBMITTED = 1;
    MARK_TAKEN = 2;
    MARK_REPORTED = 3;
    /// A child or a worker is made; its thread runs; its script begins; it is known to have ended.
    MARK_ACTOR_MADE = 4;
    MARK_ACTOR_STARTS = 5;
    MARK_ACTOR_BEGINS = 6;
    MARK_ACTOR_GONE = 7;
    /// This process is that child, whichever program it is to run.
    MARK_FORKED = 8;
    /// A test or a hook begins in a shaken runtime.
    MARK_SCOPE = 16;
}
