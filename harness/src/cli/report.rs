//! `report`: merges saved results, or compares them.

use std::path::{Path, PathBuf};

use loop_litmus_reports::formats::{self, COMPARISON, json, markdown};
use loop_litmus_reports::{
    Comparison, Report, check_writable, hunt, merge, terminal, text, write_atomically,
};

use super::args::JsonArgs;
use super::exit::Exit;
use super::output;
use crate::error::{Error, Result};
use crate::suite::rejudge;

#[derive(clap::Args)]
pub struct Args {
    /// Saved results: report.json files, or the folders that hold them
    #[arg(required = true, value_name = "JSON")]
    saved: Vec<PathBuf>,
    /// Write the merged report, and any comparison, to this folder
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,
    /// Compare two runs, the earlier first; or the two runtimes of one run. Exit with 1 if any
    /// case broke
    #[arg(long)]
    compare: bool,
    #[command(flatten)]
    json: JsonArgs,
}

pub fn run(args: Args) -> Result<Exit> {
    if let Some(folder) = &args.report {
        formats::check(folder)?;
    }
    check_comparison(args.compare, args.report.as_deref())?;
    let hunts = args.saved.iter().map(|path| hunt::load(path));
    let hunts: Vec<_> = hunts
        .filter_map(Result::transpose)
        .collect::<Result<_, _>>()?;
    if hunts.len() == args.saved.len() && !args.compare {
        let merged = hunt::merge(hunts);
        let text = hunt::for_terminal(&merged);
        return super::hunt::publish(&merged, text, args.report.as_deref(), args.json);
    } else if !hunts.is_empty() {
        return Err(Error::message(
            "hunts can only be merged, and only with other hunts",
        ));
    }
    let reports = args.saved.iter().map(|path| json::load(path));
    let reports = reports.collect::<Result<Vec<_>, _>>()?;
    if args.compare {
        return compare(&reports, args.report.as_deref(), args.json);
    }
    let merged = merge(reports)?;
    // No annotations: the runs that these results come from have made theirs.
    if let Some(folder) = &args.report {
        formats::write_all(&merged, folder)?;
    }
    if args.json.json {
        text::missing_shards(&merged)
            .into_iter()
            .for_each(output::note);
        output::report_json(&merged)?;
    } else {
        output::print(terminal::gate(&merged))?;
    }
    Ok(merged.level().into())
}

/// Fails now if a comparison that is asked for could not be written later.
pub(super) fn check_comparison(compares: bool, folder: Option<&Path>) -> Result<()> {
    let file = folder.filter(|_| compares).map(|it| it.join(COMPARISON));
    Ok(file.as_deref().map_or(Ok(()), check_writable)?)
}

pub(super) fn compare(reports: &[Report], folder: Option<&Path>, format: JsonArgs) -> Result<Exit> {
    let (comparison, later) = match reports {
        [run] => (Comparison::of_builds(run, rejudge)?, run),
        [before, after] => (Comparison::of_runs(before, after, rejudge)?, after),
        _ => {
            return Err(Error::message(
                "--compare takes one report or two; merge each run's shards first",
            ));
        }
    };
    if let Some(folder) = folder {
        formats::write_all(later, folder)?;
        write_atomically(&folder.join(COMPARISON), &markdown::comparison(&comparison))?;
    }
    if format.json {
        output::json(&comparison)?;
    } else {
        output::print(terminal::comparison(&comparison))?;
    }
    Ok(comparison.level().into())
}
