# Tests every change, and publishes the web build of main. In the repository's settings, the source of Pages must be
# "GitHub Actions".
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

# Runs of main take turns, so that an older site never replaces a newer one.
concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    container:
      image: debian:12
      # xvfb-run needs a real init, and Chromium more shared memory than a container has.
      options: --init --shm-size 1g
    steps:
      - name: Install git and make
        run: apt-get update -qq && apt-get install -y -qq --no-install-recommends ca-certificates git make
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: .ci/run
      - if: github.event_name == 'push'
        uses: actions/upload-pages-artifact@v4
        with:
          path: build/web

  publish:
    if: github.event_name == 'push'
    needs: test
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
