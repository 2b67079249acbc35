#!/bin/sh
# The files that describe the application to the desktop and to Flatpak.
# Usage: test-metadata.sh APP-ID VERSION
. "$(dirname "$0")/tap.sh"

app_id=$1
version=$2
built=$G_TEST_BUILDDIR/data/$app_id
manifest=$G_TEST_SRCDIR/flatpak/$app_id.json

test_desktop_file () {
  same "" "$(desktop-file-validate "$built.desktop" 2>&1)"
}

# AppStream 1.0 insists on a homepage, and the project has none.
test_metainfo () {
  appstreamcli validate --no-net --no-color "$built.metainfo.xml" >report ||
    same url-homepage-missing "$(awk '/^[EW]:/ { print $NF }' report)"
  same "$version" "$(xmllint --xpath 'string(//release[1]/@version)' "$built.metainfo.xml")"
}

# test_mime_type NAME CONTENT TYPE
test_mime_type () {
  mkdir -p mime/packages
  cp "$built.xml" mime/packages
  update-mime-database mime
  printf '%s\0\0\0\0\0\0\0\0' "$2" >"$1"
  same "$3" "$(XDG_DATA_HOME=$PWD gio info -a standard::content-type "$1" |
    sed -n 's/.*standard::content-type: //p')"
}

# An unknown key is only a warning to flatpak-builder.
test_manifest () {
  need flatpak-builder
  flatpak-builder --show-manifest "$manifest" >shown 2>warnings
  same "" "$(cat warnings)"
  same "$app_id" "$(jq -r .id shown)"
}

test_permissions () {
  permissions=$(jq -er '.["finish-args"][]' "$manifest")
  for permission in $permissions; do
    grep -qF -- "\`$permission\`" "$G_TEST_SRCDIR/docs/installing.md" ||
      fail "docs/installing.md does not explain $permission"
  done
}

perf=application/x-perf-data
check /metadata/desktop-file test_desktop_file
check /metadata/metainfo test_metainfo
check /metadata/mime/little-endian test_mime_type a.data PERFILE2 $perf
check /metadata/mime/big-endian test_mime_type a.data 2ELIFREP $perf
check /metadata/mime/old-magic test_mime_type a PERFFILE $perf
check /metadata/mime/old-magic-big-endian test_mime_type a ELIFFREP $perf
check /metadata/mime/name test_mime_type perf.data damaged $perf
check /metadata/mime/old-name test_mime_type perf.data.old damaged $perf
check /metadata/mime/other-file test_mime_type a.data damaged application/octet-stream
check /metadata/flatpak/manifest test_manifest
check /metadata/flatpak/permissions test_permissions
finish
