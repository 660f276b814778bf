name: Set up jkiln
description: Installs jkiln as a stand-in for GraalVM's native-image, and can build a jar with it. It needs a JDK 25.

inputs:
  jar:
    description: The jar to build. Without one, the action only installs.
    default: ""
  output:
    description: The executable to write.
    default: app
  target:
    description: linux-amd64 or linux-aarch64, on either kind of runner. The default is the runner's own.
    default: ""
  arguments:
    description: More options, in the syntax of an argument file.
    default: ""

runs:
  using: composite
  steps:
    - id: version
      shell: bash
      run: '"$GITHUB_ACTION_PATH/steps" version'
    - uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/jkiln/installed
        key: jkiln-${{ runner.os }}-${{ runner.arch }}-${{ inputs.target }}-${{ steps.version.outputs.sources }}
    - uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/jkiln/cache
        key: jkiln-cache-${{ steps.version.outputs.sources }}-${{ inputs.target }}-${{ github.sha }}
        restore-keys: jkiln-cache-${{ steps.version.outputs.sources }}-${{ inputs.target }}-
    - shell: bash
      env:
        TARGET: ${{ inputs.target }}
      run: '"$GITHUB_ACTION_PATH/steps" install'
    - if: inputs.jar != ''
      shell: bash
      env:
        JAR: ${{ inputs.jar }}
        OUTPUT: ${{ inputs.output }}
        TARGET: ${{ inputs.target }}
        ARGUMENTS: ${{ inputs.arguments }}
      run: '"$GITHUB_ACTION_PATH/steps" build'
