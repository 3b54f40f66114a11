//! Which profile each version of Node and libuv has.

use std::str::FromStr;

use super::BrowserRules;
use super::profile::*;

/// The Node versions that have a profile of their own.
pub const NODE_MAJORS: [u32; 7] = [10, 12, 18, 20, 22, 24, 26];

/// The libuv minor versions at which the loop changed, after the oldest that is modelled.
const LIBUV_STEPS: [u32; 4] = [39, 44, 45, 48];

/// A name that is not a profile.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "`{0}` is not a profile; use `node@20`, `node@18+libuv@1.48`, `browser` or `browser+standard`"
)]
pub struct ProfileError(String);

impl Profile {
    /// The profile for a Node major version and a libuv 1.x minor version, with a note if that
    /// Node has no profile and the nearest one stands in.
    pub fn for_node(major: u32, libuv_minor: Option<u32>) -> (Self, Option<String>) {
        // Node 11 brought the timers of 12, and 15 the fatal rejections of 18: ties go upward.
        let distance = |known: &u32| (known.abs_diff(major), *known < major);
        let nearest = NODE_MAJORS
            .into_iter()
            .min_by_key(distance)
            .unwrap_or(major);
        let bundled = if major == nearest { nearest } else { major };
        let libuv = libuv_minor.map_or(bundled_libuv(bundled), libuv_step);
        let profile = node(nearest, libuv);
        let note = (nearest != major).then(|| {
            format!(
                "Node {major} has no profile; using the nearest, {}",
                profile.name
            )
        });
        (profile, note)
    }

    /// Parses a name, with the same note as [`Profile::for_node`].
    pub fn named(name: &str) -> Result<(Self, Option<String>), ProfileError> {
        let parse = || {
            if name == "browser" {
                return Some((Self::browser(), None));
            }
            if name == "browser+standard" {
                return Some((Self::browser_by_the_standard(), None));
            }
            let versions = name.strip_prefix("node@")?;
            let (node, libuv) = match versions.split_once("+libuv@1.") {
                Some((node, libuv)) => (node, Some(leading_number(libuv)?)),
                None => (versions, None),
            };
            Some(Self::for_node(leading_number(node)?, libuv))
        };
        parse().ok_or_else(|| ProfileError(name.to_owned()))
    }

    pub fn newest() -> Self {
        Self::for_node(NODE_MAJORS[NODE_MAJORS.len() - 1], None).0
    }

    /// One profile for each of [`NODE_MAJORS`], with the libuv that it ships with.
    pub fn nodes() -> Vec<Self> {
        NODE_MAJORS
            .into_iter()
            .map(|major| Self::for_node(major, None).0)
            .collect()
    }

    pub fn browser() -> Self {
        let lacks = vec![
            "crypto",
            "dns",
            "esm",
            "fatal-rejections",
            "fs",
            "has-ref",
            "net",
            "node",
            "node-prefix",
            "process-events",
            "refresh",
            "timers-promises",
            "top-level-await",
            "unref",
            "zlib",
        ];
        Self {
            name: "browser".to_owned(),
            platform: Platform::Browser,
            lacks,
            ..Self::newest()
        }
    }

    /// The Node major version, unless this is a browser.
    pub fn node_major(&self) -> Option<u32> {
        (self.platform == Platform::Node).then_some(self.script.node_major)
    }

    /// The libuv 1.x minor version at which this profile's loop began: 39, 44, 45 or 48.
    pub fn libuv_minor(&self) -> u32 {
        match self.phases {
            PhaseRules {
                one_timers_pass: true,
                ..
            } => 48,
            PhaseRules {
                tests_life_after_timers: true,
                ..
            } => 45,
            PhaseRules {
                pending_rounds_after_poll: 0,
                ..
            } => 39,
            _ => 44,
        }
    }
}

impl FromStr for Profile {
    type Err = ProfileError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::named(name).map(|(profile, _)| profile)
    }
}

fn leading_number(version: &str) -> Option<u32> {
    let mut parts = version.split('.').map(|part| part.parse::<u32>().ok());
    let first = parts.next()??;
    parts.all(|part| part.is_some()).then_some(first)
}

fn libuv_step(minor: u32) -> u32 {
    LIBUV_STEPS
        .into_iter()
        .rfind(|step| *step <= minor)
        .unwrap_or(LIBUV_STEPS[0])
}

fn bundled_libuv(major: u32) -> u32 {
    match major {
        ..=17 => 39,
        18 | 19 => 44,
        20 | 21 => 45,
        _ => 48,
    }
}

fn lacking_features(major: u32) -> Vec<&'static str> {
    let mut lacks = vec!["dom"];
    if major < 18 {
        lacks.extend([
            "abort-signal",
            "event-target",
            "fatal-rejections",
            "modern-syntax",
            "node-prefix",
            "performance",
            "timers-promises",
            "top-level-await",
        ]);
    }
    if major < 12 {
        lacks.extend([
            "await",
            "esm",
            "fractional-delay",
            "has-ref",
            "message-channel",
            "queue-microtask",
            "refresh-after-unref",
            "survive-throw",
        ]);
    }
    lacks
}

fn node(major: u32, libuv: u32) -> Profile {
    let mut name = format!("node@{major}");
    if libuv != bundled_libuv(major) {
        name += &format!("+libuv@1.{libuv}");
    }
    Profile {
        name,
        platform: Platform::Node,
        lacks: lacking_features(major),
        drain: DrainRules {
            ticks_first: true,
            ticks_run_out: true,
            microtasks_run_out: true,
            repeats: true,
            rejections: RejectionTiming::WhenQueuesAreEmpty,
            rejection_round_is_fixed: major >= 20,
            late_handlers_repeat: major > 10,
            rejections_in_order: true,
            module_body_is_microtask: true,
        },
        phases: PhaseRules {
            opens_with_timers: true,
            dead_loop_is_skipped: true,
            check_follows_poll: true,
            tests_life_after_timers: libuv >= 45,
            one_timers_pass: libuv >= 48,
            pending_rounds_after_poll: if libuv >= 44 { 8 } else { 0 },
            throw_skips_drain: true,
            before_exit_revives: true,
            exit_runs_microtasks: true,
            module_runs_in_poll: major < 22,
        },
        timers: TimerRules {
            share_one_handle: major > 10,
            drain_between: major > 10,
            first_in_first_out: true,
            earliest_list_first: true,
            list_is_emptied: true,
            now_is_frozen: true,
            interval_rearms_after_callback: true,
            refresh_moves_to_tail: true,
            refresh_from_drain_is_lost: true,
            unref_lets_loop_end: true,
            unref_still_fires: true,
        },
        immediates: ImmediateRules {
            drain_between: major > 10,
            first_in_first_out: true,
            nested_wait_a_turn: true,
            unref_lets_loop_end: true,
            retry_takes_next_batch: true,
            check_opens_with_drain: (12..26).contains(&major),
        },
        pool: PoolRules {
            drain_between: true,
            batch_is_taken_once: true,
            workers_are_limited: true,
            chains_take_turns: true,
            has_slow_lane: true,
            file_jobs: match major {
                ..=10 => FileJobs::SmallReads,
                11..=17 => FileJobs::SmallPromiseReads,
                18..=25 => FileJobs::Stepwise,
                _ => FileJobs::Fused,
            },
        },
        handles: HandleRules {
            pending_precedes_poll: true,
            close_is_last_in_first_out: true,
            close_follows_check: true,
            ports_in_creation_order: true,
            ports_follow_pool: true,
            drain_between_messages: true,
            port_takes_late_messages: true,
        },
        browser: BrowserRules::default(),
        script: ScriptRules {
            node_major: major,
            delay_is_honoured: true,
            least_delay_is_one: true,
            delay_is_truncated: true,
            clear_reaches_running_pass: true,
            clear_reaches_running_batch: true,
            refresh_revives: true,
            unref_keeps_timer_in_list: major > 10,
            one_microtask_queue: true,
            finally_takes_three_hops: true,
            timer_promises_add_no_hops: true,
            emit_is_synchronous: true,
            write_callback_is_tick: true,
            writes_share_ticks: major > 10,
            timers_have_numbers: major > 10,
            unhandled_rejection_is_fatal: major >= 18,
            late_handler_is_reported: true,
            uncaught_exception_is_fatal: true,
            exit_drops_ticks: true,
            explicit_exit_is_immediate: true,
            module_failure_hops: match major {
                ..=17 => 2,
                18 | 19 => 6,
                20 | 21 => 3,
                _ => 4,
            },
            unsettled_await_fails: true,
            exit_listener_sees_unsettled_await: major >= 22,
            empty_random_bytes_is_synchronous: major >= 18,
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_profile_name_parses_back() {
        for major in NODE_MAJORS {
            for libuv in [39, 44, 46, 52] {
                let (profile, note) = Profile::for_node(major, Some(libuv));
                assert_eq!(note, None);
                assert_eq!(profile.name.parse::<Profile>().unwrap(), profile);
            }
        }
    }

    #[test]
    fn an_unknown_version_takes_the_nearest_profile_and_says_so() {
        for (major, name) in [
            (8, "node@10"),
            (11, "node@12"),
            (23, "node@24"),
            (40, "node@26"),
        ] {
            let (profile, note) = Profile::for_node(major, None);
            assert_eq!(profile.name, name);
            assert!(note.unwrap().contains(name));
        }
    }

    #[test]
    fn other_names_are_refused() {
        for name in ["node", "node@", "node@x", "node@20+libuv@2.0", "deno@2"] {
            assert!(name.parse::<Profile>().is_err(), "{name}");
        }
    }
}
