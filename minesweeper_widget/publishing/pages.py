"""The workflow with which GitHub builds a published course's site, and serves it."""

WORKFLOW = """\
# To switch this on: Settings > Pages > Source > GitHub Actions. Then run it, or push again.
name: Publish the site

on: [push, workflow_dispatch]

permissions:
  contents: read
  pages: write
  id-token: write

jobs:
  publish:
    if: github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v5 # compiles the site's modules, so that it starts faster
        with:
          node-version: "22"
          package-manager-cache: false
      - run: python -m pip install "./.binder/WHEEL[site]"
      - run: minesweeper-widget site . -o _site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: _site
      - id: deploy
        uses: actions/deploy-pages@v4
"""


def pages_files(wheel_name: str) -> dict[str, bytes]:
    """Return the files to add. The workflow installs the same wheel as Binder does."""
    return {".github/workflows/site.yml": WORKFLOW.replace("WHEEL", wheel_name).encode()}
