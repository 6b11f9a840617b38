name: modfile validate
description: Checks a Gothic, Command & Conquer or Quake mod, and annotates the lines at fault.
branding:
  icon: check-circle
  color: green
inputs:
  path:
    description: The files and folders to check, one on each line.
    default: .
  fail-on:
    description: The lowest severity that fails the job (error, warning or note).
    default: error
  sarif:
    description: A file to write a SARIF report to as well.
    default: ""
  executable:
    description: A modfile that the runner already has. Without one it is built, on Linux, and cached.
    default: ""
runs:
  using: composite
  steps:
    - id: source
      if: inputs.executable == ''
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh" identify
    - id: cache
      if: inputs.executable == ''
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/modfile
        key: modfile-${{ runner.arch }}-${{ steps.source.outputs.hash }}
    - if: inputs.executable == ''
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh" prepare
    # Saved before the check, which may well fail the job.
    - if: inputs.executable == '' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/modfile
        key: ${{ steps.cache.outputs.cache-primary-key }}
    - shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh" validate
      env:
        MODFILE: ${{ inputs.executable }}
        MODFILE_PATHS: ${{ inputs.path }}
        MODFILE_FAIL_ON: ${{ inputs.fail-on }}
        MODFILE_SARIF: ${{ inputs.sarif }}
