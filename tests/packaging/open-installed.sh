#!/bin/sh
# Opens each file with `gio open` on a desktop of its own that knows the prefix. Fails unless one
# Perfchart ends up with all of them loaded, and quits without a message.
# Usage: open-installed.sh APP-ID PREFIX FILE...
set -eu

here=$(dirname "$0")
if [ -z "${PERFCHART_OWN_DESKTOP:-}" ]; then
  PERFCHART_OWN_DESKTOP=1 exec "$here/../../build-aux/with-display" \
    dbus-run-session --config-file="$here/bus.conf" -- "$0" "$@"
fi

app_id=$1
app_path=/$(echo "$app_id" | tr . /)
prefix=$2
shift 2
unset GSETTINGS_SCHEMA_DIR
export PATH="$prefix/bin:$PATH" XDG_DATA_DIRS="$prefix/share:/usr/share"
# GLib and Mesa leak in every GTK program; see tests/support/pc-test-ui-leaks.c.
export LSAN_OPTIONS=detect_leaks=0
messages=$HOME/messages
trap 'cat "$messages" >&2' EXIT

wait_until () {
  deadline_s=$(($(date +%s) + 120))
  until "$@" 2>/dev/null; do
    [ "$(date +%s)" -lt "$deadline_s" ] || { echo "Waited in vain for: $*" >&2 && exit 1; }
    sleep 0.1
  done
}

# Windows are numbered within an instance. Only one with a recording loaded can compare it.
has_loaded () {
  gdbus call --session --dest "$app_id" --object-path "$app_path/window/$1" \
    --method org.gtk.Actions.Describe compare | grep -q '^((true,'
}

has_ended () {
  ! grep -q '^State:.[^Z]' "/proc/$1/status"
}

window=0
for file; do
  window=$((window + 1))
  gio open "$file" >>"$messages" 2>&1
  wait_until has_loaded "$window"
done

process=$(xdotool search --sync --onlyvisible --class perfchart getwindowpid)
[ "$(readlink "/proc/$process/exe")" = "$(realpath "$prefix/bin/perfchart")" ]
gapplication action "$app_id" quit
wait_until has_ended "$process"
[ ! -s "$messages" ]
