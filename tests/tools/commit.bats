load ../cli/common

# The commit that the source in a folder builds into the programs.
commit_of() {
  MAKEFLAGS='' make --silent --directory "$1" BUILD=build build/generated/commit.h
  cut -d '"' -f 2 "$1/build/generated/commit.h"
}

setup() {
  common_setup
  command -v git || skip "needs git"
  mkdir -p source/tools
  cp -r "$ROOT"/{Makefile,make} source
  cp "$ROOT/tools/commit" source/tools
  printf '\44Format:%%H\44\n' >source/make/commit
  echo 'make/commit export-subst' >source/.gitattributes
  git init --quiet source
  git -C source add .
  git -C source -c user.name=test -c user.email=test -c commit.gpgsign=false commit --quiet -m test
  head=$(git -C source rev-parse HEAD)
}

@test "commit.h names the commit, is left alone while that holds, and marks a change" {
  equal "$(commit_of source)" "$head"
  touch --date 2001-01-01 source/build/generated/commit.h
  equal "$(commit_of source)" "$head"
  equal "$(date +%Y --reference source/build/generated/commit.h)" 2001
  echo >>source/Makefile
  equal "$(commit_of source)" "$head-dirty"
}

@test "both kinds of tarball know their commit, and a bare copy claims none" {
  git -C source archive --prefix archived/ HEAD | tar --extract
  equal "$(commit_of archived)" "$head"
  MAKEFLAGS='' make --silent --directory source dist BUILD=build TARBALL=../made.tar.gz
  tar --extract --file made.tar.gz
  equal "$(commit_of octab-*)" "$head"
  rm -rf source/.git
  equal "$(commit_of source)" unknown
}
