//! What only a parser can tell about a program.

use super::*;

fn printed(profile: &str, file: &str, source: &str) -> String {
    let survey = model_of(profile, file, source).survey(&Limits::default());
    survey
        .calmest
        .map_or_else(|why| why.to_string(), |order| order.lines.join("|"))
}

#[test]
fn types_are_stripped_as_node_strips_them() {
    let source = include_str!("types.mts");
    assert_eq!(
        printed("node@24", "main.mts", source),
        include_str!("types.txt").trim_end().replace('\n', "|")
    );
}

#[test]
fn stripping_types_moves_no_line() {
    let source = "interface A {\n  a: 'é';\n}\nconst a: A =\n  require('cluster').isWorker;";
    assert!(printed("node@24", "main.ts", source).ends_with("main.ts:5)"));
}

#[test]
fn typescript_that_node_cannot_run_is_unsupported() {
    for (profile, source, what) in [
        ("node@24", "enum E { A }", "enum"),
        (
            "node@24",
            "namespace N { export const a = 1; }",
            "namespace",
        ),
        (
            "node@24",
            "class A { constructor(private a: 1) {} }",
            "parameter property",
        ),
        ("node@20", "const a: 1 = 1;", "TypeScript under node@20"),
    ] {
        let answer = printed(profile, "main.ts", source);
        assert!(
            answer.starts_with("unsupported") && answer.contains(what),
            "{answer}"
        );
    }
}

#[test]
fn syntax_that_a_version_lacks_is_unsupported_there() {
    for (source, without, with) in [
        ("{ using a = null; }", "node@22", "node@24"),
        ("/[a]/v;", "node@18", "node@20"),
        ("let a; a ??= 1;", "node@12", "node@18"),
        ("class A { a = 1; }", "node@10", "node@12"),
    ] {
        let source = format!("{source} console.log('ran');");
        assert!(printed(without, "main.cjs", &source).contains("a syntax error before Node"));
        assert_eq!(printed(with, "main.cjs", &source), "ran");
    }
}

#[test]
fn text_that_only_looks_like_code_changes_nothing() {
    let source = "console.log(`for await`, /a?.b/.test('b')); console.log('end');";
    let mut model = model_of("node@12", "main.cjs", source);
    assert_eq!(
        ruling(&mut model, &observed("end|for await true")),
        "violation at 0"
    );
    let source = "const text = `import { watch } from 'fs'; export * from 'fs'`;
        import { /* 'a' */ existsSync as has } from 'fs'; console.log(typeof has);";
    assert_eq!(printed("node@24", "main.mjs", source), "function");
}

#[test]
fn a_wide_space_is_a_space_only_between_tokens() {
    let source = "const f = (a)\u{a0}=> a; console.log(f(`${1}\u{a0}`).charCodeAt(1));";
    assert_eq!(printed("node@24", "main.cjs", source), "160");
}

#[test]
fn deep_nesting_does_not_overflow_the_parser() {
    for depth in [19_000, 1_000_000] {
        let source = format!(
            "export default {}1{};",
            "(".repeat(depth),
            ")".repeat(depth)
        );
        let program = Program::from_source("/none/main.ts".into(), source);
        if let Ok(mut model) = Model::new(program, Profile::newest(), Comparison::default()) {
            let calmest = model.survey(&Limits::default()).calmest;
            assert_eq!(calmest.is_ok(), depth == 19_000);
        }
    }
}
