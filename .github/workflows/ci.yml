name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - if: runner.os == 'Linux'
        run: bash .ci/run
      - if: runner.os != 'Linux'
        run: cargo xtask test

  package:
    if: startsWith(github.ref, 'refs/tags/')
    runs-on: ubuntu-latest
    timeout-minutes: 240
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      # The version that built Godot's own web templates.
      - uses: emscripten-core/setup-emsdk@v16
        with:
          version: 4.0.20
      # Without an NDK, `package` would link the Android libraries against stubs.
      - run: test -d "$ANDROID_NDK_HOME/toolchains/llvm"
      - run: cargo xtask package
      - uses: actions/upload-artifact@v4
        with:
          name: addon
          path: target/dist/*.zip

  # The zip's libraries are cross-compiled, so each is loaded on its own system before release.
  try-zip:
    needs: package
    strategy:
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - uses: actions/download-artifact@v4
        with:
          name: addon
          path: target/dist
      - run: cargo xtask prove zip

  try-web:
    needs: package
    runs-on: ubuntu-latest
    timeout-minutes: 60
    env:
      CHROMIUM: google-chrome
      GH_TOKEN: ${{ github.token }}
      GODOT_TEMPLATES: templates
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - uses: actions/download-artifact@v4
        with:
          name: addon
          path: target/dist
      - run: |
          gh release download 4.6.3-stable --repo godotengine/godot-builds --pattern '*stable_export_templates.tpz'
          unzip ./*.tpz templates/web_dlink_release.zip templates/web_dlink_nothreads_release.zip
      - run: cargo xtask prove web web-threads

  long-proofs:
    needs: package
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - uses: actions/download-artifact@v4
        with:
          name: addon
          path: target/dist
      - run: cargo xtask prove soak largest

  release:
    needs: [test, try-zip, try-web, long-proofs]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: addon
      - run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" ./*.zip --clobber
