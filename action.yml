name: osbd-lint
description: Annotate a pull request with the faults in an Oni mod's sound data
branding:
  icon: volume-2
  color: purple

inputs:
  paths:
    description: What to lint, one path to a line. By default, `paths` in osbd-lint.toml.
    default: ""
  base:
    description: An index of the game under the mod. By default, `base` in osbd-lint.toml.
    default: ""
  args:
    description: More options, between spaces, such as `--deny-warnings`.
    default: ""
  output:
    description: "A file to write the report to, in place of the log. For use with `--format sarif` or `--format junit` in `args`."
    default: ""
  summary:
    description: Whether to write what a pull request does to the sound into the job's summary.
    default: "true"
  artifact:
    description: The name under which the HTML report is uploaded. If it is empty, none is made.
    default: osbd-lint-report
  package:
    description: "The name of a package to build and upload if the lint passes, such as `80100MyDub`. If it is empty, none is made."
    default: ""
  working-directory:
    description: The folder to run in.
    default: .

runs:
  using: composite
  steps:
    - name: Install osbd-lint
      shell: bash
      env:
        ACTION_REF: ${{ github.action_ref }}
        ACTION_REPOSITORY: ${{ github.action_repository }}
      run: bash "$GITHUB_ACTION_PATH/ci/action/install" "$RUNNER_TEMP/osbd-lint"

    # Inputs come through the environment, so that none can become shell code.
    - name: List the changes to the sound
      if: inputs.summary == 'true' && github.event_name == 'pull_request'
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BASE_SHA: ${{ github.event.pull_request.base.sha }}
        HEAD_SHA: ${{ github.event.pull_request.head.sha }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_ARGS: ${{ inputs.args }}
      run: bash "$GITHUB_ACTION_PATH/ci/action/summary" "$RUNNER_TEMP/osbd-lint/bin/osbd-lint"

    - name: Make the HTML report
      if: inputs.artifact != ''
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_OUTPUT: ${{ runner.temp }}/report.html
      run: bash "$GITHUB_ACTION_PATH/ci/action/page" "$RUNNER_TEMP/osbd-lint/bin/osbd-lint"

    # A name that another job has taken, or a full store, is no reason to skip the lint.
    - uses: actions/upload-artifact@v6
      if: inputs.artifact != ''
      continue-on-error: true
      with:
        name: ${{ inputs.artifact }}
        path: ${{ runner.temp }}/report.html

    - name: Lint
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_OUTPUT: ${{ inputs.output }}
      run: bash "$GITHUB_ACTION_PATH/ci/action/lint" "$RUNNER_TEMP/osbd-lint/bin/osbd-lint"

    - name: Build the package
      id: package
      if: inputs.package != ''
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_PACKAGE: ${{ inputs.package }}
      run: bash "$GITHUB_ACTION_PATH/ci/action/package" "$RUNNER_TEMP/osbd-lint/bin/osbd-lint"

    - uses: actions/upload-artifact@v6
      if: inputs.package != ''
      with:
        name: ${{ steps.package.outputs.name }}
        path: ${{ steps.package.outputs.folder }}
