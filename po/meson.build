# build-aux/translations refreshes this folder. The tables are named here so that Meson's own
# perfchart-pot and perfchart-update-po targets do not lose their messages.
configure_file(
  input: ['../resources/tables/metrics.tsv', '../resources/tables/s390-counters.tsv'],
  output: 'tables.pot',
  command: [find_program('../build-aux/translations'), 'tables'],
  capture: true,
)
i18n.gettext('perfchart', preset: 'glib', args: meson.current_build_dir() / 'tables.pot')
