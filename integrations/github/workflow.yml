# An example for a Maven project's .github/workflows. Put the place of jkiln's repository for OWNER/jkiln.
name: Native executables

on: push

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    strategy:
      matrix:
        target: [linux-amd64, linux-aarch64]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "25"
          cache: maven
      - run: mvn -B package
      - uses: OWNER/jkiln/integrations/github@main
        with:
          jar: target/app.jar
          output: app
          target: ${{ matrix.target }}
          arguments: --enable-sbom --notices
      - uses: actions/upload-artifact@v4
        with:
          name: app-${{ matrix.target }}
          path: |
            app
            app.sbom.json
            app-notices.txt
