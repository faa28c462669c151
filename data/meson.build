subdir('schema')
install_data('spark/loadgate-spark.py', install_dir: get_option('datadir') / 'loadgate')

completion_dir = get_option('datadir') / 'bash-completion/completions'
install_data('completion/loadgate-cli', install_dir: completion_dir)

compiled_schemas = []
if get_option('app')
  datadir = get_option('datadir')

  install_data('completion/loadgate', install_dir: completion_dir)
  installed_targets += i18n.merge_file(
    input: application_id + '.desktop.in',
    output: application_id + '.desktop',
    type: 'desktop',
    po_dir: '../po',
    install: true,
    install_dir: datadir / 'applications',
  )
  installed_targets += i18n.merge_file(
    input: configure_file(
      input: application_id + '.metainfo.xml.in',
      output: '@PLAINNAME@',
      configuration: {'SCREENSHOTS_URL': get_option('screenshots_url')},
    ),
    output: application_id + '.metainfo.xml',
    po_dir: '../po',
    install: true,
    install_dir: datadir / 'metainfo',
  )
  installed_targets += i18n.merge_file(
    input: application_id + '.mime.xml.in',
    output: application_id + '.xml',
    po_dir: '../po',
    install: true,
    install_dir: datadir / 'mime/packages',
  )
  install_data('icons' / application_id + '.svg',
    install_dir: datadir / 'icons/hicolor/scalable/apps',
  )
  install_data('icons' / application_id + '-symbolic.svg',
    install_dir: datadir / 'icons/hicolor/symbolic/apps',
  )

  schema = files(application_id + '.gschema.xml')
  install_data(schema, install_dir: datadir / 'glib-2.0/schemas')
  # For running from the build folder.
  compiled_schemas = gnome.compile_schemas(build_by_default: true, depend_files: schema)
  gnome.post_install(
    glib_compile_schemas: true,
    gtk_update_icon_cache: true,
    update_desktop_database: true,
    update_mime_database: true,
  )
endif
