# shellcheck shell=sh
# Shared by the scripts in this folder and .ci/run, which set $root to the top of the source tree.

: "${root:?}"

say () {
  printf '%s\n' "$*" >&2
}

die () {
  say "$@"
  exit 1
}

# Prints "PACKAGE PROBE" for each package of the groups.
list_packages () {
  awk -v groups=" $* " 'NF && index(groups, " " $1 " ") && !seen[$2]++ { print $2, $3 }' \
    "$root/build-aux/packages.txt"
}

install_debian_packages () {
  missing=$(list_packages "$@" | while read -r package _; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
      printf ' %s' "$package"
  done)
  [ -n "$missing" ] || return 0

  say "Installing the missing packages:$missing"
  set -- env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300
  if [ "$(id -u)" != 0 ]; then
    command -v sudo >/dev/null || die "There is no sudo here. Run as root: apt-get install$missing"
    set -- sudo "$@"
  fi
  # One unreachable source fails the update, although Debian's own lists have arrived.
  "$@" update </dev/null >&2 || say "Going on with the package lists that are there."
  # shellcheck disable=SC2086 # a list of words
  "$@" install -y --no-install-recommends $missing </dev/null >&2 ||
    die "The packages could not be installed. Run as root: apt-get install$missing"
}

is_present () {
  case $1 in
    program:* | optional:*) command -v "${1#*:}" ;;
    library:*) pkg-config --exists "$(echo "${1#*:}" | sed 's/>=/ >= /')" ;;
    header:*) echo "#include <${1#*:}>" | "${CC:-cc}" -E - ;;
  esac >/dev/null 2>&1
}

name_missing_packages () {
  missing=$(list_packages "$@" | while read -r package probe; do
    is_present "$probe" || echo "  ${probe%%:*} ${probe#*:} (on Debian: $package)"
  done)
  [ -n "$missing" ] || return 0

  say "Missing on this system:"
  say "$missing"
  if echo "$missing" | grep -qv '^  optional '; then
    die "Install these with your distribution's package manager, then try again."
  fi
}

# need_packages GROUP...
need_packages () {
  if grep -qsx 'ID=debian' /etc/os-release; then
    install_debian_packages "$@"
  else
    name_missing_packages "$@"
  fi
}

# build FOLDER [MESON-OPTION...]: the options count when the folder is first set up.
build () {
  if [ ! -f "$1/build.ninja" ]; then
    meson setup "$root" "$@" </dev/null >&2 || return
  fi
  ninja -C "$1" </dev/null >&2
}

# run_tests FOLDER [OPTION-OF-MESON-TEST...]: ends with the line of counts.
run_tests () (
  # These matter only in a build with sanitizers, where any report must fail its test.
  export G_SLICE=always-malloc
  export UBSAN_OPTIONS="halt_on_error=1:print_stacktrace=1:${UBSAN_OPTIONS:-}"
  export LSAN_OPTIONS="suppressions='$root/build-aux/leaks.supp':print_suppressions=0:${LSAN_OPTIONS:-}"

  log=$1/meson-logs/testlog.json
  status=0
  rm -f "$log"
  meson test --print-errorlogs -C "$@" </dev/null || status=$?
  [ -s "$log" ] || die "No test was run."
  "$root/build-aux/count-tests" "$log" && exit "$status"
)
