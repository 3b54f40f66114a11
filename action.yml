name: loop-litmus
description: Find flaky tests, or check the order in which a JavaScript runtime's event loop runs callbacks
branding:
  icon: repeat
  color: green

inputs:
  runtime:
    description: The runtimes to test, one a line, each as for --runtime. Give this or `hunt`
  baseline:
    description: A file of known failures
  cases:
    description: A folder of cases, in place of the built-in corpus
  shard:
    description: I/N, to run the I-th of N parts
  hunt:
    description: A command to hunt for flaky tests. One line is split at spaces; of several lines, each is one argument
  runs:
    description: As --runs
  time:
    description: For `hunt`, when to stop, in seconds
  seed:
    description: For `hunt`, the seed of its schedules
  max-stall:
    description: As --max-stall, in milliseconds
  args:
    description: More options for `loop-litmus test` or `loop-litmus hunt`, one a line
  report:
    description: The folder for report.json, junit.xml, summary.md and index.html
    default: loop-litmus-report
  release:
    description: The tag of a release to download. Without one, the action builds its own source
  token:
    description: The token with which to download the release
    default: ${{ github.token }}

outputs:
  exit-code:
    description: 0 passed, 1 the gate failed or a test is flaky, 2 could not run, 3 no verdict
    value: ${{ steps.test.outputs.exit-code }}

runs:
  using: composite
  steps:
    - name: Install loop-litmus
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/.github/action/install.sh"
      env:
        RELEASE: ${{ inputs.release }}
        GH_REPO: ${{ github.action_repository || github.repository }}
        GH_TOKEN: ${{ inputs.token }}
    - name: Run loop-litmus
      id: test
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/.github/action/test.sh"
      env:
        INPUT_RUNTIME: ${{ inputs.runtime }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_CASES: ${{ inputs.cases }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_HUNT: ${{ inputs.hunt }}
        INPUT_RUNS: ${{ inputs.runs }}
        INPUT_TIME: ${{ inputs.time }}
        INPUT_SEED: ${{ inputs.seed }}
        INPUT_MAX_STALL: ${{ inputs.max-stall }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_REPORT: ${{ inputs.report }}
