# A tag such as v0.2.0, which must be the version in npm/package.json, publishes the npm packages and a release.
# It needs the secret NPM_TOKEN, with the right to publish frameloop and the scope @frameloop.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write
  id-token: write # for npm's provenance

jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v4
        with:
          node-version: 22

      - name: Check the version, and try the package
        run: |
          test "$GITHUB_REF_NAME" = "v$(node -p "require('./npm/package.json').version")"
          .ci/npm-check

      - name: Pack for every system
        run: npm/pack "$RUNNER_TEMP/packages" --all

      - name: Build the program, with its window, for every system
        run: |
          mkdir "$RUNNER_TEMP/release"
          for target in {linux,darwin,windows}-{amd64,arm64}; do
            name=frameloop-$GITHUB_REF_NAME-$target
            CGO_ENABLED=0 GOOS=${target%-*} GOARCH=${target#*-} go build -trimpath -ldflags='-s -w' -o "$RUNNER_TEMP/$name/" .
            cp LICENSE README.md internal/render/fonts/LICENCES.txt internal/js/intl/cldr/LICENCE.txt "$RUNNER_TEMP/$name"
            case $target in
              windows-*) (cd "$RUNNER_TEMP" && zip -qr "release/$name.zip" "$name") ;;
              *) tar -C "$RUNNER_TEMP" -czf "$RUNNER_TEMP/release/$name.tar.gz" "$name" ;;
            esac
          done
          cd "$RUNNER_TEMP/release" && sha256sum frameloop-* >SHA256SUMS

      # The binaries go first, so that nobody installs a frameloop that lacks its own.
      - name: Publish to npm
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          registry=$(npm config get registry)
          npm config set "${registry#*:}:_authToken" "$NPM_TOKEN"
          for package in "$RUNNER_TEMP"/packages/frameloop-{darwin,linux,win32}-*.tgz "$RUNNER_TEMP/packages/frameloop-${GITHUB_REF_NAME#v}.tgz"; do
            npm publish "$package" --access public --provenance
          done

      - name: Publish the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" "$RUNNER_TEMP"/release/* --verify-tag --notes "See CHANGELOG.md."
