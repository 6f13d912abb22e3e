name: look
on: [push, pull_request]
permissions:
  contents: read
jobs:
  look:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - uses: actions/cache@v5
        with:
          path: |
            ~/.cache/lookmeter
            ~/.cache/mesa_shader_cache*
          key: lookmeter-${{ github.sha }}
          restore-keys: lookmeter-
@STEPS@
      - uses: actions/upload-artifact@v6
        if: failure()
        with:
          name: look
          path: out/check
