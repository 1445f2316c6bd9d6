# Publishes the folder of `tatons site` on GitHub Pages, and its files in a release: see docs/publishing.md.
name: Publish

on: workflow_dispatch

permissions: {}

concurrency:
  group: publish

jobs:
  image:
    uses: ./.github/workflows/image.yml
    permissions:
      contents: read

  site:
    needs: image
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
      pages: read
    outputs:
      version: ${{ steps.version.outputs.version }}
    steps:
      - name: Find the site's address
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          if ! address=$(gh api "repos/$GITHUB_REPOSITORY/pages" --jq .html_url); then
            echo "::error::Under Settings, Pages, set the source to GitHub Actions. Then run this again."
            exit 1
          fi
          echo "ADDRESS=$address" >>"$GITHUB_ENV"
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.11"
      - uses: actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0
        with:
          node-version: 24
      - run: pip install -e '.[test]'
      - id: version
        run: python -c 'import tatons; print("version=" + tatons.__version__)' >>"$GITHUB_OUTPUT"
      - name: Check that the voices are whole
        run: TATONS_RELEASE=1 pytest -q tests/voice/test_packs.py
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: tatons-uf2
          path: dist/image
      - run: tatons site -o dist/site --image dist/image/tatons.uf2 --address "$ADDRESS"
      - name: Check that the site has the very file that was tested
        run: cmp dist/image/tatons.uf2 dist/site/tatons.uf2
      - uses: actions/upload-pages-artifact@fc324d3547104276b827a68afc52ff2a11cc49c9 # v5.0.0
        with:
          path: dist/site
      - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: release-site
          path: dist/site/tatons*
          if-no-files-found: error

  board:
    runs-on: ubuntu-latest
    container: debian:13 # It has KiCad 9.
    timeout-minutes: 30
    permissions:
      contents: read
    steps:
      - name: Install KiCad
        env:
          DEBIAN_FRONTEND: noninteractive
        run: |
          apt-get -qq update
          apt-get -qq install --no-install-recommends ca-certificates git python3-venv kicad kicad-symbols kicad-footprints
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - run: python3 -m venv .venv && .venv/bin/pip install -e '.[hardware]'
      - run: .venv/bin/python -m hardware.board -o dist/board
      - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: release-board
          path: dist/board
          if-no-files-found: error

  pages:
    needs: [site, board]
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    outputs:
      address: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@cd2ce8fcbc39b97be8ca5fce6e763baed58fa128 # v5.0.0

  release:
    needs: [site, pages]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          pattern: release-*
          merge-multiple: true
          path: files
      - name: Attach the files to a release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          TAG: v${{ needs.site.outputs.version }}
          ADDRESS: ${{ needs.pages.outputs.address }}
        run: |
          if gh release view "$TAG" >/dev/null 2>&1; then
            echo "::warning::Release $TAG exists, and keeps its files. Raise __version__ to make another."
            exit 0
          fi
          gh release create "$TAG" files/* --target "$GITHUB_SHA" --title "$TAG" --notes "
          **Play, print and build:** $ADDRESS

          Or save tatons.html and open it on a computer. tatons.uf2 is for the Pico. A bag keeps all that it holds, unless it runs the MicroPython that is made for the Pico W. CHANGELOG.md says what to know before updating.

          **Jouer, imprimer et fabriquer :** $ADDRESS

          Ou enregistrez tatons.html et ouvrez-le sur un ordinateur. tatons.uf2 est pour le Pico. Un boîtier déjà en service garde tout son contenu, sauf s'il utilise le MicroPython prévu pour le Pico W. CHANGELOG.md indique, en anglais, ce qu'il faut savoir avant une mise à jour.
          "
