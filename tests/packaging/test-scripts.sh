#!/bin/sh
# What build-aux/test counts, and how missing packages are handled.
. "$(dirname "$0")/tap.sh"

root=$G_TEST_SRCDIR
. "$root/build-aux/common.sh"

# test_count STATUS LAST-LINE SCRIPT: runs the script as the only test of a project.
test_count () {
  echo "$3" >case.sh
  echo "project('p')
        test('t', find_program('sh'), args: files('case.sh'), protocol: 'tap', timeout: ${4:-60})" \
    >meson.build
  meson setup build
  status=0
  run_tests build >output || status=1
  same "$2" "$(tail -n 1 output)"
  same "$1" "$status"
}

test_skip () {
  test_count 0 '2 passed, 0 failed, 1 skipped' \
    'printf "1..3\nok 1 a\nok 2 b # SKIP no moon\nok 3 c\n"'
  grep -q '^skipped .*b # SKIP no moon$' output
}

# Points common.sh at a list with one package that is there and one that is not.
use_packages () {
  root=$PWD
  mkdir build-aux
  printf 'a dash program:sh\na pc-absent %s\nb pc-unwanted program:pc-unwanted\n' "$1" \
    >build-aux/packages.txt
}

# The stand-in for sudo only notes its arguments, so nothing is installed.
test_debian () {
  need dpkg-query
  use_packages -
  id () { echo 1000; }
  sudo () { echo "$*" >>calls; }
  install_debian_packages a 2>message
  same 'Installing the missing packages: pc-absent' "$(cat message)"
  grep -q 'apt-get .* install -y --no-install-recommends pc-absent$' calls
}

# test_other_distribution PROBE STATUS
test_other_distribution () {
  use_packages "$1:pc-absent"
  status=0
  (name_missing_packages a) 2>message || status=1
  same "  $1 pc-absent (on Debian: pc-absent)" "$(grep '^  ' message)"
  same "$2" "$status"
}

check /scripts/count/skip test_skip
check /scripts/count/failures test_count 1 '1 passed, 2 failed, 0 skipped' \
  'printf "1..3\nok 1\nnot ok 2\nnot ok 3\n"; exit 1'
check /scripts/count/crash test_count 1 '1 passed, 1 failed, 0 skipped' \
  'printf "1..2\nok 1\n"; kill -KILL $$'
check /scripts/count/leak-at-exit test_count 1 '1 passed, 1 failed, 0 skipped' \
  'printf "1..1\nok 1\n"; exit 23'
check /scripts/count/time-out test_count 1 '0 passed, 1 failed, 0 skipped' 'exec sleep 60' 1
check /scripts/packages/debian test_debian
check /scripts/packages/program test_other_distribution program 1
check /scripts/packages/library test_other_distribution library 1
check /scripts/packages/header test_other_distribution header 1
check /scripts/packages/optional test_other_distribution optional 0
finish
