decode_sources += files(
)
