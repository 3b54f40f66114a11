use super::*;

fn why_none(mut model: Model) -> String {
    // The budget must end these searches, however slow the machine.
    let limits = Limits {
        timeout: std::time::Duration::from_secs(3600),
        ..Limits::default()
    };
    model.survey(&limits).calmest.unwrap_err().to_string()
}

#[test]
fn a_try_cannot_hide_an_unmodelled_api() {
    for source in [
        "\ntry { require('http').createServer(); } catch {} console.log('a');",
        "\nnew Promise(() => require('http').createServer()).catch(() => {}); console.log('a');",
    ] {
        let ruling = judge(source, "a");
        assert!(
            ruling.starts_with("unsupported: http.createServer") && ruling.ends_with("main.cjs:2)"),
            "{ruling}"
        );
    }
}

#[test]
fn endless_programs_name_their_cause() {
    assert!(
        why_none(model("\n(function f() { process.nextTick(f); })();")).contains("endless ticks")
    );
    assert!(
        why_none(model("\nsetInterval(() => {}, 5);"))
            .ends_with("the 5 ms interval of line 2 is never cleared")
    );
    assert!(why_none(model("for (;;) console.log('x'.repeat(9999));")).contains("runaway output"));
    assert!(
        why_none(model(
            "const all = []; for (;;) all.push(new ArrayBuffer(1 << 24));"
        ))
        .contains("runaway memory")
    );
}

#[test]
fn deep_recursion_is_the_programs_own_error() {
    assert_eq!(
        judge(
            "try { (function f() { f(); })(); } catch (e) { console.log(e.name); }",
            "RangeError"
        ),
        "legal, stall 0"
    );
    assert_eq!(
        judge(
            "console.log((function f(n) { return n && 1 + f(n - 1); })(10000));",
            "10000"
        ),
        "legal, stall 0"
    );
}

#[test]
fn a_syntax_error_has_a_line_and_a_column() {
    let place = |source: &str| {
        let program = Program::from_source("/none/main.cjs".into(), source.to_owned());
        match Model::new(program, Profile::newest(), Comparison::default()).err() {
            Some(ProgramError::Syntax { line, column, .. }) => (line, column),
            other => panic!("{other:?}"),
        }
    };
    assert_eq!(place("let a = 1;\nlet b = ;"), (2, 9));
    assert_eq!(place("let b = ;"), (1, 9));
}

#[test]
fn module_syntax_makes_a_js_file_a_module() {
    let type_of =
        |source: &str| Program::from_source("/none/main.js".into(), source.to_owned()).module_type;
    assert_eq!(type_of("import fs from 'fs';"), ModuleType::EsModule);
    assert_eq!(type_of("await 1;"), ModuleType::EsModule);
    assert_eq!(type_of("require('fs'); // import"), ModuleType::CommonJs);
}

#[test]
fn no_search_outlives_a_shared_deadline() {
    let limits = Limits {
        timeout: std::time::Duration::ZERO,
        ..Limits::default()
    }
    .shared();
    let limits = Limits {
        timeout: Limits::default().timeout,
        ..limits
    };
    let mut model = model("for (;;);");
    assert!(
        model
            .explore(&limits)
            .incomplete
            .unwrap()
            .to_string()
            .contains("time")
    );
    assert!(matches!(
        model.judge(&observed("a"), &limits),
        Verdict::None(_)
    ));
}
