name: Proctor
description: Refuses a pull request that weakens its tests, or says whose fault a run's failures are.
inputs:
  command:
    description: "`check` for a pull request, or `analyze` after a test run."
    default: check
  reports:
    description: For `analyze`, the runners' reports, one to a line. With none, the tests are run.
  gates:
    description: For `check`, the gates to run, with commas between. By default, all.
  working-directory:
    description: Where the repository is checked out.
    default: .
  github-token:
    description: Writes the comment, and reads the default branch's analysis.
    default: ${{ github.token }}
  comment:
    description: Whether to keep a comment on the pull request.
    default: "true"
  notify:
    description: "When to send to Slack and Teams: `on-failure` or `always`."
    default: on-failure
  slack-webhook:
    description: The URL of a Slack incoming webhook.
  teams-webhook:
    description: The URL of a Teams workflow's webhook.
  upload-report:
    description: Whether to keep the report as an artifact.
    default: "true"
  artifact-name:
    description: By default `proctor-check`, or `proctor-analyze`, which is the one that a check reads.
runs:
  using: composite
  steps:
    - shell: bash
      working-directory: ${{ inputs.working-directory }}
      # Inputs go in as variables, where no shell reads them as code.
      env:
        PROCTOR_CI_TOKEN: ${{ inputs.github-token }}
        PROCTOR_SLACK_WEBHOOK: ${{ inputs.slack-webhook }}
        PROCTOR_TEAMS_WEBHOOK: ${{ inputs.teams-webhook }}
        COMMAND: ${{ inputs.command }}
        REPORTS: ${{ inputs.reports }}
        GATES: ${{ inputs.gates }}
        COMMENT: ${{ inputs.comment }}
        NOTIFY: ${{ inputs.notify }}
      run: |
        args=("$COMMAND" --output "$RUNNER_TEMP/proctor-$COMMAND" --notify "$NOTIFY")
        case "$COMMENT" in [Ff][Aa][Ll][Ss][Ee]) args+=(--no-comment) ;; esac
        if [ -n "$GATES" ]; then args+=(--gates "$GATES"); fi
        while read -r report; do
          if [ -n "$report" ]; then args+=("$report"); fi
        done <<< "$REPORTS"
        unset COMMAND REPORTS GATES COMMENT NOTIFY
        node "$GITHUB_ACTION_PATH/bin/proctor" ci "${args[@]}"
    - if: ${{ !cancelled() && inputs.upload-report == 'true' }}
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.artifact-name || format('proctor-{0}', inputs.command) }}
        path: ${{ runner.temp }}/proctor-${{ inputs.command }}
        if-no-files-found: ignore
        overwrite: true
