# Sourced in build/ by the checks that run Wine. They share one prefix, as making one is slow.
export WINEPREFIX=$PWD/wine WINEDEBUG=-all WINEDLLOVERRIDES='glu32=n,b;mscoree,mshtml='

stop_wine() {
  wineserver --kill 2> /dev/null || true
  wineserver --wait
}
