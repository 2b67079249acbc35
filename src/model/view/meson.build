model_sources += files(
)
