# Exports the course site and publishes it on GitHub Pages.
# Before the first run, choose "GitHub Actions" as the source under Settings > Pages.
name: Course site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: true

jobs:
  export:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Install gatviz
        # The runner has no GPU, and torch's CPU build is gigabytes smaller than PyPI's.
        run: |
          python -m pip install "$(grep -o -m1 '^torch==[0-9.]*' requirements.txt)" --index-url https://download.pytorch.org/whl/cpu
          python -m pip install -r requirements.txt
      - name: Train the runs, and export the site
        # Lessons of your own go in a folder named my-lessons.
        run: |
          mkdir -p my-lessons
          python -m gatviz export site --lessons my-lessons
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site

  publish:
    needs: export
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
