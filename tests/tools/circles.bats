load ../cli/common

# includes FILE HEADER...
includes() {
  mkdir -p "${1%/*}"
  printf '#include "%s"\n' "${@:2}" >"$1"
}

setup() {
  common_setup
  includes src/a/x.h commit.h
  includes src/a/y.h commit.h
  includes src/a/x.c a/x.h a/inner/z.h
  includes src/a/inner/z.h a/y.h
  includes src/b/w.h a/x.h
}

@test "includes that point one way pass, through an inner folder too" {
  "$ROOT/tools/circles" src
}

@test "a circle of files is refused, with x.c and x.h as one" {
  includes src/a/y.c x.h
  refuses 1 src/a/inner/ "$ROOT/tools/circles" src
}

@test "a circle of folders is refused, though their files form none" {
  for header in b/w.h ../b/w.h; do
    includes src/a/v.c "$header"
    refuses 1 src/b/ "$ROOT/tools/circles" src
  done
}
