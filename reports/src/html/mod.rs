//! The pages. Each is one file: a shell, a style sheet, scripts, and its data as JSON.
//!
//! Users' text reaches a page only inside that JSON, and the scripts put it in text nodes.

mod explain;
mod problem;
mod report;
mod table;

use serde::Serialize;

use crate::{Explanation, Report};

macro_rules! asset {
    ($($name:literal),+) => {
        concat!($(include_str!(concat!("../../pages/", $name))),+)
    };
}

/// `index.html`: cases against runtimes.
pub fn report_page(report: &Report) -> String {
    page(
        asset!("common.css", "report.css"),
        asset!("report.html"),
        asset!(
            "common.js",
            "address.js",
            "report-names.js",
            "report-causes.js",
            "report-details.js",
            "report.js"
        ),
        &report::ReportView::new(report),
    )
}

/// The page of `explain --html`.
pub fn explain_page(explanation: &Explanation) -> String {
    page(
        asset!("common.css", "explain.css"),
        asset!("explain.html"),
        asset!("common.js", "address.js", "explain-answer.js", "explain.js"),
        &explain::ExplainView::new(explanation),
    )
}

/// The `index.html` of a hunt.
pub(crate) fn hunt_page(view: &impl Serialize) -> String {
    page(
        asset!("common.css", "hunt.css"),
        "<main id=\"page\" class=\"stack\"></main>\n",
        asset!("common.js", "hunt-runs.js", "hunt.js"),
        view,
    )
}

fn page(style: &str, body: &str, script: &str, data: &impl Serialize) -> String {
    let json = serde_json::to_string(data).expect("a view has only string keys");
    // With no `<` in it, nothing in the data can end its element or open a comment.
    let json = json.replace('<', "\\u003c");
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>loop-litmus</title>
<style>
{style}</style>
</head>
<body>
<noscript>This page needs JavaScript.</noscript>
{body}<script type="application/json" id="data">{json}</script>
<script>
'use strict';
{script}</script>
</body>
</html>
"#
    )
}
