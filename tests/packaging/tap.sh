# shellcheck shell=sh
# Sourced by the tests that are shell scripts. Each case is a function, run with `set -e` in an
# empty folder of its own; what it prints is shown if it fails.

: "${G_TEST_SRCDIR:?}" "${G_TEST_BUILDDIR:?}"
tap_count=0
tap_status=0
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 1' INT TERM

fail () {
  echo "$*" >&2
  exit 1
}

skip () {
  echo "$*"
  exit 77
}

need () {
  command -v "$1" >/dev/null || skip "$1 is not installed"
}

# same EXPECTED ACTUAL
same () {
  [ "$1" = "$2" ] || fail "expected \"$1\", got \"$2\""
}

# check NAME FUNCTION [ARGUMENT...]
check () {
  tap_count=$((tap_count + 1))
  tap_name=$1
  shift
  mkdir "$scratch/$tap_count"
  # Not as a condition, since that would turn `set -e` off.
  (set -e; cd "$scratch/$tap_count"; "$@") >"$scratch/output" 2>&1
  case $? in
    0) echo "ok $tap_count $tap_name" ;;
    77) echo "ok $tap_count $tap_name # SKIP $(tail -n 1 "$scratch/output")" ;;
    *)
      echo "not ok $tap_count $tap_name"
      cat "$scratch/output" >&2
      tap_status=1
      ;;
  esac
}

finish () {
  echo "1..$tap_count"
  exit "$tap_status"
}
