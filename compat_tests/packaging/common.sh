# Shared by the scripts here: a scratch folder to work in, and ways to try a consumer.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
cp -r "$here/consumer" .

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# served_by FILE COMMAND...: the consumer computes the right answers, by the code in FILE.
served_by() {
  local expected=$1 actual
  shift
  actual=$("$@") || fail "$* gave wrong answers"
  [ "$actual" -ef "$expected" ] || fail "$* was served by $actual, not $expected"
}

# build_consumer WAY CMAKE_OPTION...: builds WAY/consumer.
build_consumer() {
  local way=$1
  shift
  cmake -S consumer -B "$way" -G Ninja -DWAY="$way" "$@"
  cmake --build "$way"
}

# Builds ./pinned, whose own search path names Mesa's folder and outranks LD_LIBRARY_PATH.
build_pinned_to_mesa() {
  "$CC" consumer/consumer.c -o pinned "$MESA_LIBRARY" \
    -Wl,--disable-new-dtags,-rpath,"$(dirname "$MESA_LIBRARY")"
  served_by "$MESA_LIBRARY" ./pinned
}

# in_every_way COMMAND...: a command that calls GLU succeeds on Mesa's, with ours in its place,
# under glu-run, and while it is recorded.
in_every_way() {
  "$@" || fail "on Mesa's GLU: $*"
  # The loader would split the build's path at a colon.
  ln -sfn "$BUILD" build
  LD_LIBRARY_PATH=$scratch/build${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} "$@" || fail "on ours: $*"
  "$BUILD/glu-run" "$@" || fail "under glu-run: $*"
  rm -f succeeded
  # The tool itself keeps the system's libraries.
  env -u LD_LIBRARY_PATH "$BUILD/glu-compare" record -o calls -- \
    env LD_LIBRARY_PATH="${LD_LIBRARY_PATH-}" sh -c '"$@" && touch succeeded' - "$@" &&
    [ -e succeeded ] || fail "while recorded: $*"
}
