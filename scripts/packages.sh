# The Debian and Ubuntu packages that each task needs, and `need`, which installs those missing.

library_packages=(g++ cmake ninja-build python3-glad)
example_packages=(pkg-config libgl-dev libegl-dev libopengl-dev libegl-mesa0 libgl1-mesa-dri
  libstb-dev libglu1-mesa)
compare_packages=(libcli11-dev nlohmann-json3-dev libzstd-dev libfmt-dev libpng-dev libpugixml-dev)
test_packages=(catch2 libbenchmark-dev libglu1-mesa-dev libgles-dev libglm-dev libgmp-dev git
  xvfb xauth libglx-mesa0 libftgl-dev fonts-dejavu-core python3-opengl python3-pil freeglut3-dev
  mesa-vulkan-drivers)
# Not every release has these. Without one, the tests that use it are left out.
optional_test_packages=(libosmesa6-dev rss-glx inventor-clients gambas3-scripter gambas3-gb-opengl-glu)

need() {
  if ! command -v apt-get > /dev/null; then
    echo "This is not Debian or Ubuntu; install the like of these yourself: $*" >&2
    return
  fi
  local package missing=()
  for package; do
    [[ $(dpkg-query --show --showformat '${Status}' "$package" 2> /dev/null) == *' installed'* ]] ||
      missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0

  echo "Installing missing packages: ${missing[*]}" >&2
  apt_patiently update &&
    apt_patiently install --no-install-recommends "${missing[@]}"
}

# A machine that is updating itself holds apt's locks. apt can wait for only one of the three, so
# the command is tried again, for up to ten minutes.
apt_patiently() {
  local as_root=() complaint deadline=$((SECONDS + 600))
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  until complaint=$("${as_root[@]}" env LC_ALL=C DEBIAN_FRONTEND=noninteractive \
    apt-get -qq "$@" 2>&1 < /dev/null > /dev/null); do
    echo "$complaint" >&2
    [[ $complaint == *'Could not get lock'* ]] && [ $SECONDS -lt $deadline ] || return 1
    echo "Waiting for apt's lock" >&2
    sleep 5
  done
}

# need_from_conda FOLDER PACKAGE...: unless FOLDER exists, installs conda-forge's packages there.
need_from_conda() {
  [ ! -d "$1" ] || return 0
  if ! command -v micromamba > /dev/null; then
    echo "This needs micromamba, to install from conda-forge: ${*:2}" >&2
    return 1
  fi
  micromamba create --quiet --yes --prefix "$(realpath -m "$1")" --override-channels \
    --channel conda-forge "${@:2}" >&2
}
