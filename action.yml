name: stackmend
description: Find traps in Terraform and Pulumi code, and annotate them or open a pull request.

inputs:
  command:
    description: "`check` annotates the findings and fails. `pr` opens a pull request. Or `verify`."
    default: check
  paths:
    description: Files or folders, one a line.
    default: .
  args:
    description: More options, such as `--new-only`. Quotes group words; nothing is expanded.
    default: ""
  token:
    description: For `pr`. It needs write access to contents and pull requests.
    default: ${{ github.token }}
  python-version:
    description: The Python that runs stackmend, 3.11 or later. The job's own stays as it is.
    default: "3.12"

runs:
  using: composite
  # Inputs reach the scripts as variables only, so a branch's or file's name can't become code.
  # `-P` keeps Python from importing the repository's files.
  # With `update-environment: false`, nothing else tells that Python where its own library is.
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: ${{ inputs.python-version }}
        update-environment: false
    - name: Install stackmend
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        export LD_LIBRARY_PATH="${PYTHON%/*/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        "$PYTHON" -P -m venv "$RUNNER_TEMP/stackmend"
        "$RUNNER_TEMP/stackmend/bin/pip" install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
    - name: Run stackmend
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_ARGS: ${{ inputs.args }}
        STACKMEND_TOKEN: ${{ inputs.command == 'pr' && inputs.token || '' }}
      run: |
        export LD_LIBRARY_PATH="${PYTHON%/*/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        exec "$RUNNER_TEMP/stackmend/bin/python" -P - <<'PYTHON'
        import os, shlex, sys

        command = os.environ["INPUT_COMMAND"]
        annotate = ["--output-format", "github"] if command == "check" else []
        paths = [line.strip() for line in os.environ["INPUT_PATHS"].split("\n") if line.strip()]
        try:
            options = shlex.split(os.environ["INPUT_ARGS"])
        except ValueError as error:
            print(f"::error title=stackmend::The input `args` can't be read: {error}")
            sys.exit(2)
        program = os.path.join(os.path.dirname(sys.executable), "stackmend")
        os.execv(program, [program, command, *annotate, *options, "--", *paths])
        PYTHON
