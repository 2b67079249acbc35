#!/bin/sh
# `build-aux/translations update` mends the list of files and shows what is left to translate.
. "$(dirname "$0")/tap.sh"

po=$G_TEST_SRCDIR/po
translations=$G_TEST_SRCDIR/build-aux/translations

test_potfiles () {
  "$translations" files | diff "$po/POTFILES" -
}

test_extraction () {
  "$translations" template >all.pot 2>warnings
  same "" "$(cat warnings)"
  grep -qx 'msgid "Instructions per cycle"' all.pot
}

# msgcmp counts a fuzzy translation as missing.
test_complete () {
  grep -qx "$1" "$po/LINGUAS"
  "$translations" template >all.pot
  msgcmp "$po/$1.po" all.pot
}

# Merging first takes the c-format flags from the sources, whatever the catalogue says.
test_formats () {
  "$translations" template >all.pot
  msgmerge --quiet --no-fuzzy-matching "$po/$1.po" all.pot --output=merged.po
  msgfmt --check merged.po --output=merged.mo
}

check /translations/potfiles test_potfiles
check /translations/extraction test_extraction
check /translations/de/complete test_complete de
check /translations/de/formats test_formats de
finish
