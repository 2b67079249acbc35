#!/bin/sh
# Installs this build into a temporary folder and uses it from there.
# Usage: test-install.sh APP-ID PREFIX
. "$(dirname "$0")/tap.sh"

app_id=$1
installed=$scratch/destination$2
share=$installed/share

test_files () {
  meson install -C "$G_TEST_BUILDDIR" --no-rebuild --quiet --destdir "$scratch/destination"
  cd "$share"
  ls ../bin/perfchart ../bin/perfchart-cli \
    "applications/$app_id.desktop" "metainfo/$app_id.metainfo.xml" "mime/packages/$app_id.xml" \
    "icons/hicolor/scalable/apps/$app_id.svg" "icons/hicolor/symbolic/apps/$app_id-symbolic.svg" \
    "glib-2.0/schemas/$app_id.gschema.xml" man/man1/perfchart.1 man/man1/perfchart-cli.1 \
    bash-completion/completions/perfchart bash-completion/completions/perfchart-cli >/dev/null
  while read -r language; do
    ls "locale/$language/LC_MESSAGES/perfchart.mo"
  done <"$G_TEST_SRCDIR/po/LINGUAS"
}

test_example () {
  "$installed/bin/perfchart-cli" info --strict --json "$share/perfchart/examples/$1" >info.json
  jq -e '.tracks | length > 0' info.json
}

# With DESTDIR, Meson leaves the caches to the package manager. The first file is known by its
# name; the second, which is big-endian, only by its content.
test_gio_open () {
  glib-compile-schemas "$share/glib-2.0/schemas"
  update-desktop-database "$share/applications"
  update-mime-database "$share/mime"
  cp "$share/perfchart/examples/pt-power.data" perf.data
  cp "$share/perfchart/examples/s390-counters.data" 'second file'
  "$G_TEST_SRCDIR/tests/packaging/open-installed.sh" "$app_id" "$installed" perf.data 'second file'
}

check /install/files test_files
for example in "$G_TEST_SRCDIR"/data/examples/*.data; do
  check "/install/example/${example##*/}" test_example "${example##*/}"
done
check /install/gio-open test_gio_open
finish
