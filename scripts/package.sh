# shellcheck shell=bash
# The built site as one download.

zip_site() {
  local name=microbatch-playground stage=target/package
  need_program zip
  step "Packing the site"
  rm -rf "$stage" "dist/$name.zip"
  mkdir -p "$stage"
  cp -R dist "$stage/$name"
  cp LICENSE "$stage/$name"
  (cd "$stage" && zip -q -r -X "../../dist/$name.zip" "$name")
  printf '%s\n' "dist/$name.zip  the site, for any folder of any host" \
    "dist/microbatch.html            all of it in one file, which needs no server"
}

# Installs the program as a user would, from a repository of the files as they stand, committed or not.
test_install() (
  local repository=$PWD/target/install-test.git home
  step "Installing the command line from a git address"
  home=$(mktemp -d)
  trap 'rm -rf "$home"' EXIT

  # With no parent and a fixed date, the same files make the same commit, which Cargo need not build again.
  local git=(git --git-dir "$repository" --work-tree . -c user.name=test -c user.email=test@localhost) commit
  git init --quiet --bare "$repository"
  "${git[@]}" add --all
  commit=$(GIT_AUTHOR_DATE='@0 +0000' GIT_COMMITTER_DATE='@0 +0000' \
    "${git[@]}" commit-tree --no-gpg-sign -m test "$("${git[@]}" write-tree)")
  "${git[@]}" update-ref HEAD "$commit"

  # CARGO_TARGET_DIR lends it the dependencies that are already compiled.
  cd "$home" || exit
  cargo install --locked --debug --root . --git "file://$repository" sim-cli
  bin/microbatch run paper-1 --format json >summary.json
  grep -Eq '"verdict": ?"unstable"' summary.json || fail "The installed program did not find paper-1 unstable."
)
