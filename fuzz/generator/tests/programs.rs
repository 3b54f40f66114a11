//! Whether programs compile and end is tested in the harness, which has the loop.

use arbitrary::Unstructured;
use loop_litmus_generator::{Api, Feature, Mix, Script, shrink, shrink_text};

fn node_mix() -> Mix {
    Mix::lacking(&["dom"])
}

fn programs(mix: &Mix, count: u64) -> impl Iterator<Item = Script> {
    (0..count).map(|seed| Script::from_seed(seed, mix))
}

#[test]
fn a_seed_gives_the_same_program_everywhere() {
    let mix = Mix {
        callbacks: 8..=8,
        ..node_mix()
    };
    let sources: Vec<String> = programs(&mix, 4).map(|script| script.to_string()).collect();
    let expected = include_str!("first-seeds.txt").replace("\r\n", "\n");
    assert_eq!(sources.join("\n"), expected);
}

#[test]
fn programs_keep_to_their_size_and_reach_it() {
    let sizes: Vec<usize> = programs(&node_mix(), 1000)
        .map(|script| script.callbacks())
        .collect();
    assert_eq!(sizes.iter().max(), Some(&30));
    assert!(sizes.iter().filter(|size| **size < 2).count() < 10);
}

#[test]
fn every_api_is_reached() {
    let all: String = programs(&node_mix(), 3000)
        .map(|script| script.to_string())
        .collect();
    let apis = "setTimeout( setInterval( setImmediate( clearTimeout( clearImmediate( .unref() .ref() \
        .refresh() nextTick( queueMicrotask( .finally( Promise.all( Promise.race( Promise.any( \
        Promise.allSettled( await timers.setTimeout( scheduler.yield( promisify( AbortSignal.timeout( \
        .abort() signal: fs.stat( fs.readFile( fs.writeFile( fs.promises.readFile( pbkdf2( \
        randomBytes( deflate( lookup( net.connect( .destroy() MessageChannel( .emit( dispatchEvent( \
        stdout.write( throw Promise.reject(new .catch( uncaughtException unhandledRejection \
        rejectionHandled beforeExit process.exit( exitCode import block( NaN";
    for api in apis.split_whitespace() {
        assert!(all.contains(api), "no program has `{api}`");
    }
    assert!(programs(&node_mix(), 3000).any(|script| script.needs().contains("top-level-await")));
}

#[test]
fn what_a_runtime_lacks_is_left_out() {
    let mix = Mix::lacking(&[
        "dom",
        "await",
        "esm",
        "timers-promises",
        "node-prefix",
        "survive-throw",
    ]);
    for source in programs(&mix, 1000).map(|script| script.to_string()) {
        for word in [
            "await",
            "async",
            "import",
            "timers.",
            "node:",
            "uncaughtException",
        ] {
            assert!(!source.contains(word), "`{word}` in\n{source}");
        }
    }
}

#[test]
fn a_narrow_mix_has_nothing_else() {
    let mix = Mix {
        features: vec![Feature::Ticks, Feature::Microtasks],
        ..node_mix()
    };
    for source in programs(&mix, 200).map(|script| script.to_string()) {
        let calls =
            source.matches("process.nextTick(").count() + source.matches("queueMicrotask(").count();
        assert!(calls > 0);
        assert_eq!(source.matches("=>").count(), calls, "{source}");
    }
}

#[test]
fn each_family_of_apis_is_in_all_of_its_programs_and_in_no_others() {
    let marks = [
        "node:http'",
        "node:child_process",
        "node:worker_threads",
        "node:stream",
        "import(",
        "node:tls",
        "node:http2",
        "fs.watch(",
        "SIGUSR2",
        "process.stdin",
        "new WebSocket(",
        "node:cluster",
        "node:async_hooks",
    ];
    assert_eq!(marks.len(), Api::ALL.len());
    for (api, own) in Api::ALL.into_iter().zip(marks) {
        for script in programs(&node_mix().over(vec![api]), 100) {
            let source = script.to_string();
            assert!(script.needs().contains(api.name()), "{source}");
            assert_eq!(script.reads_itself(), api == Api::Stdin);
            assert!(
                marks
                    .iter()
                    .all(|mark| source.contains(mark) == (*mark == own)),
                "{source}"
            );
        }
    }
}

#[test]
fn a_seed_keeps_its_program_over_apis_as_families_are_added() {
    use Api::*;
    let mix = node_mix().over(vec![Http, Streams, Import, Children, Workers]);
    let sources: Vec<String> = programs(&mix, 8).map(|script| script.to_string()).collect();
    let expected = include_str!("first-api-seeds.txt").replace("\r\n", "\n");
    assert_eq!(sources.join("\n"), expected);
}

#[test]
fn a_family_also_goes_by_nodes_own_name() {
    let parsed = ["fs.watch", "WebSocket", "async_hooks", "child_process"].map(str::parse);
    let families = [Api::FsWatch, Api::WebSocket, Api::AsyncHooks, Api::Children];
    assert_eq!(parsed, families.map(Ok));
}

#[test]
fn shrinking_keeps_a_listener_with_its_resource() {
    let fails = |script: &Script| script.to_string().contains("'server res finish");
    let mix = node_mix().over(Api::ALL.to_vec());
    let failing: Vec<Script> = programs(&mix, 1500).filter(fails).collect();
    assert!(failing.len() > 3);
    for script in failing {
        let shrunk = shrink(script, fails);
        assert_eq!(shrunk.callbacks(), 1, "{shrunk}");
        assert!(
            shrunk
                .to_string()
                .contains("relay(server1, 'res', res, 'finish')"),
            "{shrunk}"
        );
    }
}

#[test]
fn any_bytes_give_a_program() {
    for length in 0..300 {
        for byte in [0, 7, 0x80, 0xff] {
            let bytes = vec![byte; length];
            let script = Script::from_unstructured(&mut Unstructured::new(&bytes), &node_mix());
            assert!(script.callbacks() <= 30, "{script}");
            assert_eq!(
                script.to_string().is_empty(),
                script.source().body.is_empty()
            );
        }
    }
}

#[test]
fn shrinking_keeps_what_fails_and_the_handle_that_it_needs() {
    let fails = |script: &Script| script.to_string().contains("clearImmediate(");
    let failing: Vec<Script> = programs(&node_mix(), 400).filter(fails).collect();
    assert!(failing.len() > 10);
    for script in failing {
        let shrunk = shrink(script, fails);
        assert!(fails(&shrunk) && shrunk.callbacks() <= 3, "{shrunk}");
        assert!(shrunk.to_string().contains("const immediate"), "{shrunk}");
    }
}

fn socket_mix() -> Mix {
    let mut mix = node_mix();
    mix.features.push(Feature::Sockets);
    mix
}

#[test]
fn sockets_come_only_when_asked_for_and_then_always() {
    let has_server = |script: Script| script.to_string().contains("createServer(");
    assert!(!programs(&node_mix(), 500).any(has_server));
    assert!(programs(&socket_mix(), 500).all(has_server));
    let all: String = programs(&socket_mix(), 1000)
        .map(|script| script.to_string())
        .collect();
    let apis = ".sock' port: allowHalfOpen highWaterMark .pipe( .read() .write( .end('e .destroy(new \
        .resetAndDestroy() .pause() .cork() ?.setTimeout( ?.unref() server-close";
    for api in apis.split_whitespace() {
        assert!(all.contains(api), "no program has `{api}`");
    }
}

#[test]
fn shrinking_keeps_one_plain_connection_around_what_fails() {
    let fails = |script: &Script| script.to_string().contains(".cork()");
    let failing: Vec<Script> = programs(&socket_mix(), 100).filter(fails).collect();
    assert!(failing.len() > 5);
    for script in failing {
        let shrunk = shrink(script, fails).to_string();
        assert_eq!(shrunk.matches("net.c").count(), 2, "{shrunk}");
        assert!(!shrunk.contains("allowHalfOpen"), "{shrunk}");
    }
}

fn is_balanced(text: &str) -> bool {
    let count = |bracket| text.replace("')'", "").matches(bracket).count();
    count('(') == count(')') && count('{') == count('}')
}

#[test]
fn text_shrinks_by_lines_wrappers_and_spans() {
    let source = "\
// é (
first(')');\r
outer(() => {\r
  noise();
  inner(() => { before(); culprit([1, 2]); after(); });
});
last();";
    let fails = |text: &str| is_balanced(&text.replace("// é (", "")) && text.contains("culprit(");
    assert_eq!(
        shrink_text(source, fails)
            .split_whitespace()
            .collect::<String>(),
        "inner(()=>{culprit();});"
    );
}

#[test]
fn text_that_cannot_shrink_is_left_as_it_is() {
    for source in ["", "a", "'(", "`é\\", "/* (", ")};", "{\n}", "\u{feff}(\n"] {
        assert_eq!(shrink_text(source, |_| false), source);
    }
}
