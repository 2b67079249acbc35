#!/bin/bash
# The man pages and the bash completion know every command and flag that --help does.
# Usage: test-manual.sh [perfchart]
. "$(dirname "$0")/tap.sh"

data=$G_TEST_SRCDIR/data
PATH=$G_TEST_BUILDDIR/src/cli:$G_TEST_BUILDDIR/src/app:$PATH

# flags_in_help PROGRAM [COMMAND]
flags_in_help () {
  "$@" --help | sed -nE 's/^ +((-[[:alpha:]], )?--[[:alnum:]-]+).*/\1/p' | tr -d , | tr ' ' '\n' |
    sort | grep . || fail "$* --help names no flag"
}

# manual_for PROGRAM [COMMAND]: the page without the other commands' parts and the examples.
manual_for () {
  awk -v command="${2:-}" '
    /^\.SH/ { skips = $2 == "EXAMPLES" }
    /^\.SS/ { skips = $2 != command }
    !skips { gsub(/\\-/, "-"); print }' "$data/man/$1.1"
}

load_completion () {
  local library=/usr/share/bash-completion/bash_completion

  [ -f "$library" ] || skip "bash-completion is not installed"
  set +e
  # shellcheck source=/dev/null
  . "$library" && . "$data/completion/$1"
  set -e
}

# offers WORD...: what Tab offers for the last word.
offers () (
  set +e
  COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMP_LINE=$* COMP_POINT=${#COMP_LINE}
  "_${1//-/_}" "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
  printf '%s\n' "${COMPREPLY[@]}" | sort
)

test_man_flags () {
  flags=$(flags_in_help "$@")
  [ $# = 1 ] || grep -qE "^\.SS $2( |$)" "$data/man/$1.1" || fail "The man page lacks $2"
  manual_for "$@" >page
  for flag in $flags; do
    grep -qE -- "^\.B.* $flag([ =]|$)" page || fail "The man page lacks $flag"
  done
}

test_completed_flags () {
  load_completion "$1"
  flags=$(flags_in_help "$@" | grep -e '^--')
  same "$flags" "$(offers "$@" --)"
}

test_completed_words () {
  load_completion perfchart-cli
  touch one.data
  same "$commands" "$(offers perfchart-cli '')"
  same one.data "$(offers perfchart-cli info o)"
  same trace "$(offers perfchart-cli export --format t)"
  same local "$(offers perfchart-cli command --target loc)"
  same '' "$(offers perfchart-cli stats --cpu o)"
}

test_man_syntax () {
  need mandoc
  mandoc -T lint -W warning "$data"/man/*.1
}

commands=$(perfchart-cli --help | sed -n '/^Commands:/,/^$/s/^  \([a-z-]*\) .*/\1/p' | sort)
for invocation in "$@" perfchart-cli $commands; do
  case $invocation in
    perfchart*) words=("$invocation") ;;
    *) words=(perfchart-cli "$invocation") ;;
  esac
  check "/manual/man/$invocation" test_man_flags "${words[@]}"
  check "/manual/completion/$invocation" test_completed_flags "${words[@]}"
done
check /manual/man/syntax test_man_syntax
check /manual/completion/words test_completed_words
finish
