#!/bin/sh
# Includes run one way, and only the window knows GTK.
. "$(dirname "$0")/tap.sh"

# Prints each include under the current folder that breaks a rule.
find_violations () {
  grep -rE --include='*.[ch]' '^ *# *include' -- * | awk -F '[/:]' '
    BEGIN {
      n = split("format series tables decode model chart export record app cli", layers, " ")
      for (i = 1; i <= n; i++)
        depth[layers[i]] = i
    }
    {
      target = $0
      sub(/^[^"<]*["<]/, "", target)
      sub(/[\/.].*/, "", target)
      is_gtk = target ~ /^(gtk|gdk|gsk|adwaita|app)$/
    }
    !($1 in depth) || (target in depth && depth[target] > depth[$1]) || (is_gtk && $1 != "app") ||
      /"\.\.\//'
}

test_sources () {
  cd "$G_TEST_SRCDIR/src"
  same "" "$(find_violations)"
}

# test_violation FILE INCLUDE
test_violation () {
  mkdir -p "$(dirname "$1")"
  printf '#include "format/pc-bytes.h"\n#include %s\n' "$2" >"$1"
  same "$1:#include $2" "$(find_violations)"
}

check /layers/sources test_sources
check /layers/finds/upwards test_violation decode/pt/a.c '"model/pc-session.h"'
check /layers/finds/relative test_violation series/a.c '"../model/pc-session.h"'
check /layers/finds/gtk test_violation chart/a.h '<gtk/gtk.h>'
check /layers/finds/window-in-cli test_violation cli/a.c '"app/pc-tab.h"'
finish
