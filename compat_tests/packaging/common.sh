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
