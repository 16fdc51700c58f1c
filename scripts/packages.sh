# The Debian and Ubuntu packages that each task needs, and `need`, which installs those missing.

library_packages=(g++ cmake ninja-build python3-glad)
example_packages=(pkg-config libgl-dev libegl-dev libopengl-dev libegl-mesa0 libgl1-mesa-dri
  libstb-dev libglu1-mesa)
compare_packages=(libcli11-dev nlohmann-json3-dev libzstd-dev libfmt-dev libpng-dev libpugixml-dev)
test_packages=(catch2 libbenchmark-dev libglu1-mesa-dev libgles-dev libglm-dev git file dpkg-dev
  xvfb xauth libglx-mesa0 libftgl-dev fonts-dejavu-core python3-opengl python3-pil freeglut3-dev)
# Not every release has these. Without one, the tests that use it are left out.
optional_test_packages=(libosmesa6-dev rss-glx inventor-clients)

need() {
  if ! command -v apt-get > /dev/null; then
    echo "This is not Debian or Ubuntu; install the like of these yourself: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package; do
    [[ $(dpkg-query --show --showformat '${Status}' "$package" 2> /dev/null) == *' installed'* ]] ||
      missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0

  echo "Installing missing packages: ${missing[*]}" >&2
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}" < /dev/null > /dev/null
}
