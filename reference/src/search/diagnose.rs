//! Looks for loops under which a violation is legal: those with a rule broken, and other Nodes'.

use std::rc::Rc;

use loop_litmus_data::{Limits, NoVerdict, Observation, Platform, Profile, Rule, System, Verdict};

use super::budget::Budget;
use super::judge::rule_on;
use super::simulator::Simulator;
use crate::js::Script;

/// The first budget of each loop. A search that follows the output to its end is short, and it is
/// the failures that are dear.
const FIRST_TRIAL: u64 = 2000;
const TRIAL_FOR_EACH_LINE: u64 = 100;
const MOST_LINES_PAID_FOR: usize = 5000;
/// What all the trials may take, however cheap the verdict was, in first trials.
const LEAST_TRIALS: u64 = 120;
const GROWTH: u64 = 4;

/// Judges one observation under many loops, for a short try each, or as much work in all as its
/// verdict took if that is more.
struct Trials<'a> {
    sim: &'a Simulator,
    observation: &'a Observation,
    limits: Limits,
    first_share: u64,
    budget: Budget,
}

impl<'a> Trials<'a> {
    fn new(sim: &'a Simulator, observation: &'a Observation, limits: &Limits) -> Self {
        let lines = observation.lines.len().min(MOST_LINES_PAID_FOR) as u64;
        let first_share = FIRST_TRIAL + TRIAL_FOR_EACH_LINE * lines;
        let limits = Limits {
            budget: (sim.dearest_violation.max(LEAST_TRIALS * first_share)).min(limits.budget),
            refine_stall: false,
            ..limits.shared()
        };
        Self {
            sim,
            observation,
            budget: Budget::new(&limits),
            limits,
            first_share,
        }
    }

    /// A verdict under each script. Those that run out of their share go again, with a larger one.
    fn judge_all(&mut self, scripts: &[Rc<Script>]) -> Vec<Verdict> {
        let untried = Verdict::None(NoVerdict::inconclusive("not tried"));
        let mut verdicts = vec![untried; scripts.len()];
        let mut open: Vec<_> = (0..scripts.len()).collect();
        let mut share = self.first_share;
        while !open.is_empty() && self.budget.check().is_ok() {
            open.retain(|at| {
                let (script, comparison) = (Rc::clone(&scripts[*at]), self.sim.comparison.clone());
                let sim = &mut Simulator::with_seed(script, comparison, 0);
                self.budget.lend(share, |part| {
                    if part.check().is_ok() {
                        verdicts[*at] = rule_on(sim, self.observation, &self.limits, part);
                    }
                    matches!(verdicts[*at], Verdict::None(_)) && part.check().is_err()
                })
            });
            share = share.saturating_mul(GROWTH);
        }
        verdicts
    }

    fn judge_under<'p>(&mut self, profiles: impl Iterator<Item = &'p Profile>) -> Vec<Verdict> {
        let script = |profile: &Profile| self.sim.script.with_profile(profile.clone());
        self.judge_all(&profiles.map(script).collect::<Vec<_>>())
    }
}

fn is_legal(verdict: &Verdict) -> bool {
    matches!(verdict, Verdict::Legal(_))
}

/// Whether a broken loop at least moves the point of failure on, or changes what is due there.
fn comes_closer(broken: &Verdict, unbroken: &Verdict) -> bool {
    let (Verdict::Violation(now), Verdict::Violation(before)) = (broken, unbroken) else {
        return false;
    };
    let is_due_alike =
        now.expected_lines == before.expected_lines && now.expected_exits == before.expected_exits;
    now.line > before.line || now.line == before.line && !is_due_alike
}

pub(super) fn find_breaks(
    sim: &Simulator,
    observation: &Observation,
    limits: &Limits,
) -> Vec<Vec<&'static Rule>> {
    let mut trials = Trials::new(sim, observation, limits);
    let breaks_of = |profile: &Profile| -> Vec<_> {
        Rule::all()
            .filter_map(|rule| Some((rule, rule.broken(profile)?)))
            .collect()
    };
    let breaks = breaks_of(sim.profile());
    let profiles = breaks.iter().map(|(_, broken)| broken);
    let mut verdicts = trials.judge_under(profiles.chain([sim.profile()]));
    let Some(unbroken) = verdicts.pop().filter(|verdict| !is_legal(verdict)) else {
        return Vec::new();
    };
    let tried = || breaks.iter().zip(&verdicts);
    let singles = tried().filter(|(_, verdict)| is_legal(verdict));
    let singles: Vec<_> = singles.map(|((rule, _), _)| vec![*rule]).collect();
    if !singles.is_empty() {
        return singles;
    }
    let mut pairs: Vec<Vec<&Rule>> = Vec::new();
    let promising = tried().filter(|(_, verdict)| comes_closer(verdict, &unbroken));
    for ((first, broken), _) in promising.take(6) {
        let is_new = |second: &Rule| {
            let is_known =
                |pair: &Vec<&Rule>| pair[0].name == second.name && pair[1].name == first.name;
            second.name != first.name && !pairs.iter().any(is_known)
        };
        let mut seconds = breaks_of(broken);
        seconds.retain(|(second, _)| is_new(second));
        let verdicts = trials.judge_under(seconds.iter().map(|(_, both)| both));
        let found = seconds.iter().zip(verdicts).filter(|it| is_legal(&it.1));
        pairs.extend(found.map(|((second, _), _)| vec![*first, second]));
    }
    pairs
}

pub(super) fn find_other_nodes(
    sim: &Simulator,
    observation: &Observation,
    limits: &Limits,
) -> Vec<Profile> {
    if sim.profile().platform != Platform::Node {
        return Vec::new();
    }
    let own = sim.profile();
    let versions = Profile::nodes().into_iter().map(|it| it.on(own.system()));
    let systems = [System::Linux, System::Windows].map(|system| own.clone().on(system));
    let others = versions.chain(systems).filter(|it| it != own);
    let script = |profile| Script::new(sim.program().clone(), profile).ok();
    let scripts: Vec<_> = others.filter_map(script).collect();
    let mut trials = Trials::new(sim, observation, limits);
    trials.budget = trials.budget.part(trials.limits.budget / 4);
    let allowing = scripts
        .iter()
        .zip(trials.judge_all(&scripts))
        .filter(|it| is_legal(&it.1));
    allowing
        .map(|(it, _)| Profile::clone(&it.profile))
        .collect()
}
