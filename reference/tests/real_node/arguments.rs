//! A differential fuzzer for the APIs' arguments. Each call of `calls.txt` has some of its
//! arguments replaced or left out. The loop must then do as Node does, or say "unsupported".

use loop_litmus_data::lines::{matches, unshown};
use loop_litmus_data::{Comparison, Limits, Profile};
use loop_litmus_reference::{Model, Program};
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::{profile_of_node, run_text_on_node};

const ENDED: &str = "ended the process";
const PROBE: &str = include_str!("probe.cjs");

/// No path among these leads out of the working folder, and no number is an open descriptor.
const VALUES: [&str; 28] = [
    "undefined",
    "null",
    "true",
    "false",
    "0",
    "70",
    "-1",
    "1.5",
    "NaN",
    "2 ** 53",
    "1n",
    "''",
    "'3'",
    "'x'",
    "'f'",
    "'d'",
    "'hex'",
    "Symbol()",
    "{}",
    "[]",
    "['a']",
    "cb",
    "bytes()",
    "new Uint16Array(2)",
    "new ArrayBuffer(2)",
    "/a/",
    "new Error('e')",
    "Promise.resolve()",
];

/// A call with its good arguments between `<<` and `>>`, parted by `|`.
#[derive(Clone)]
struct Call {
    head: &'static str,
    arguments: Vec<&'static str>,
    tail: &'static str,
}

impl Call {
    fn all() -> Vec<Self> {
        let parse = |line: &'static str| {
            let (head, rest) = line.split_once("<<")?;
            let (arguments, tail) = rest.split_once(">>")?;
            let arguments = arguments.split(" | ").filter(|it| !it.is_empty()).collect();
            Some(Self {
                head,
                arguments,
                tail,
            })
        };
        include_str!("calls.txt")
            .lines()
            .filter_map(parse)
            .collect()
    }

    fn text(&self) -> String {
        format!("{}({}){}", self.head, self.arguments.join(", "), self.tail)
    }

    fn mutate(&mut self, dice: &mut Pcg32) {
        let mut below = |count: usize| dice.next_u32() as usize % count;
        let (at, value) = (below(self.arguments.len() + 1), VALUES[below(VALUES.len())]);
        match below(12) {
            0 => self.arguments.truncate(at),
            1 if at < self.arguments.len() => drop(self.arguments.remove(at)),
            2 => self.arguments.insert(at, value),
            _ if at < self.arguments.len() => self.arguments[at] = value,
            _ => self.arguments.push(value),
        }
    }
}

/// Every good call, and then distinct mutations until there are `count`.
fn calls(count: usize) -> Vec<String> {
    let (good, mut dice) = (Call::all(), Pcg32::seed_from_u64(1));
    let mut texts: std::collections::BTreeSet<_> = good.iter().map(Call::text).collect();
    for mut call in good.iter().cloned().cycle() {
        if texts.len() >= count {
            break;
        }
        for _ in 0..=u32::from(dice.next_u32() % 3 == 0) {
            call.mutate(&mut dice);
        }
        texts.insert(call.text());
    }
    texts.extend(include_str!("corners.txt").lines().map(str::to_owned));
    texts.into_iter().collect()
}

fn script(calls: &[&String]) -> String {
    let calls: String = calls
        .iter()
        .map(|call| format!("() => {call},\n"))
        .collect();
    format!("{PROBE}\nprobe([\n{calls}]);")
}

fn on_the_loop(call: &String, profile: &Profile, folder: &std::path::Path) -> Option<String> {
    let program = Program::from_source(folder.join("main.cjs"), script(&[call]));
    let mut model = Model::new(program, profile.clone(), Comparison::default()).unwrap();
    let order = model.survey(&Limits::default()).calmest.ok()?;
    (!model.doubts_its_orders()).then(|| order.lines.join("\n"))
}

/// What the probe says that its `number`-th call did.
fn report(printed: &str, number: usize) -> Option<&str> {
    let (_, rest) = printed.split_once(&format!("did {number}: "))?;
    rest.lines().next()
}

/// A report for each call. A call that ends the process, or spoils it, is the last of its batch.
fn on_node(calls: &[&String]) -> Vec<String> {
    let mut reports = Vec::new();
    while reports.len() < calls.len() {
        let rest = &calls[reports.len()..];
        let batch = &rest[..rest.len().min(500)];
        let printed = run_text_on_node(&script(batch));
        let done: Vec<_> = (1..=batch.len())
            .map_while(|number| report(&printed, number))
            .collect();
        reports.extend(done.iter().map(|line| (*line).to_owned()));
        reports.extend((done.len() < batch.len()).then(|| ENDED.to_owned()));
    }
    reports
}

/// `LOOP_LITMUS_CALLS` asks for more than the usual number.
#[test]
#[ignore = "needs Node"]
fn each_call_does_as_on_node_or_is_unsupported() {
    let count = std::env::var("LOOP_LITMUS_CALLS").map_or(1500, |count| count.parse().unwrap());
    let (calls, profile, folder) = (
        calls(count),
        profile_of_node(),
        tempfile::tempdir().unwrap(),
    );
    let answer = |call| Some((call, on_the_loop(call, &profile, folder.path())?));
    let (answered, answers): (Vec<_>, Vec<_>) = calls.iter().filter_map(answer).unzip();
    let mut wrong = 0;
    for ((call, ours), real) in answered.iter().zip(&answers).zip(on_node(&answered)) {
        let ours = report(ours, 1).unwrap_or(ENDED);
        if !matches(&unshown(ours), &real) {
            println!("{call}\t{ours}\t{real}");
            wrong += 1;
        }
    }
    println!(
        "{}: {} calls, {} answered, {wrong} wrong",
        profile.name,
        calls.len(),
        answered.len()
    );
    assert_eq!(wrong, 0);
    assert!(
        answered.len() * 3 > calls.len(),
        "too many calls are unsupported"
    );
}
