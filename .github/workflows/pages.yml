# Tests every push and pull request, and publishes main on GitHub Pages.
# In the repository's settings, Pages must have "GitHub Actions" as its source.
name: Test and publish

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      # A newer clippy has newer lints, which should not stop a release unannounced.
      - run: rustup toolchain install 1.96.0 --profile minimal && rustup default 1.96.0
      - run: ./build.sh test
        env:
          CHROMIUM: google-chrome
      - run: ./build.sh test-spark
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist

  publish:
    if: github.ref == 'refs/heads/main'
    needs: test
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
