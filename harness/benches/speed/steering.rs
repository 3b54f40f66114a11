//! What the Node engine's calmest schedule costs, against a plain run of the same script.

use std::time::Duration;

use loop_litmus::engine::{Engines, NodeEngine, Place};
use loop_litmus::error::Result;
use loop_litmus::runtime::{DEFAULT_TIMEOUT, RunOptions, Runtime, Staging};
use loop_litmus_data::{Comparison, ModuleType, Points};
use loop_litmus_process::Scratch;

use crate::{median, row};

const RUNS: usize = 31;

const SCRIPTS: [(&str, &str); 3] = [
    (
        "timers and a file",
        "setTimeout(() => require('fs').readFile(__filename, () => console.log('read')), 1);",
    ),
    (
        "an HTTP request",
        "const http = require('http');
         const server = http.createServer((_, response) => response.end()).listen(0, '127.0.0.1', () =>
           http.get({ host: '127.0.0.1', port: server.address().port, agent: false }, (response) =>
             response.resume().on('end', () => server.close())));",
    ),
    (
        "3,000 file operations in a row",
        "const next = (left) => left && require('fs').stat('.', () => next(left - 1)); next(3000);",
    ),
];

pub fn cost(node: &Runtime) -> Result<()> {
    let steered = Engines::default().for_runtime(node).node()?;
    let folder = Scratch::new()?;
    for (name, source) in SCRIPTS {
        let program = folder.program("script", source, ModuleType::CommonJs)?;
        let place = Place::AsGiven { jobs: 1 };
        let engine = NodeEngine::new(steered.clone(), &program, &Comparison::default(), place);
        let (mut plain, mut calm) = (Vec::new(), Vec::new());
        for _ in 0..RUNS {
            let observation = node.run(&program, &RunOptions::default())?.observation;
            plain.extend(observation.elapsed_ms.map(Duration::from_millis));
            calm.push(
                engine
                    .run(&Points::default(), DEFAULT_TIMEOUT)?
                    .captured
                    .elapsed,
            );
        }
        row(
            name,
            format!(
                "{:.2} plain runs",
                median(calm).div_duration_f64(median(plain))
            ),
        );
    }
    Ok(())
}
