project('loadgate', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

application_id = 'org.loadgate.Loadgate'
cc = meson.get_compiler('c')
gnome = import('gnome')
i18n = import('i18n')

postgres_dep = dependency('libpq', required: get_option('postgres'))
odbc_dep = dependency('odbc', required: get_option('odbc'))

config = configuration_data()
config.set('LG_HAVE_POSTGRES', postgres_dep.found())
config.set('LG_HAVE_ODBC', odbc_dep.found())
config.set_quoted('LG_APPLICATION_ID', application_id)
config.set_quoted('LG_VERSION', meson.project_version())
config.set_quoted('LG_LOCALE_DIR', get_option('prefix') / get_option('localedir'))
configure_file(output: 'config.h', configuration: config)
config_inc = include_directories('.')

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DGETTEXT_PACKAGE="loadgate"',
  '-DG_LOG_DOMAIN="Loadgate"',
  # Newer libraries deprecate calls whose replacements the oldest supported ones lack.
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DJSON_VERSION_MIN_REQUIRED=JSON_VERSION_1_6',
  '-DSOUP_VERSION_MIN_REQUIRED=SOUP_VERSION_3_2',
  '-DPANGO_VERSION_MIN_REQUIRED=PANGO_VERSION_1_50',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DGTK_SOURCE_VERSION_MIN_REQUIRED=GTK_SOURCE_VERSION_5_6',
  cc.get_supported_arguments(
    '-Wmissing-prototypes',
    '-Wstrict-prototypes',
    '-Wshadow',
    '-Wformat=2',
    '-Wvla',
    '-Wno-unused-parameter',
    '-Wno-missing-field-initializers',
    '-fno-semantic-interposition',
  ),
  language: 'c',
)

# Each is a folder of src/app and of ui, and of tests/gui if it has tests of its own.
window_folders = ['widgets', 'forms', 'views', 'shell', 'shell/help']
foreach page : [
  'rules',
  'start', 'overview', 'check', 'first-look', 'tables', 'editor', 'sources', 'jobs', 'compare', 'files', 'flow',
  'console', 'outputs', 'audit', 'tools', 'packages', 'compile',
]
  window_folders += 'pages' / page
endforeach

docs_dir = get_option('prefix') / get_option('datadir') / 'doc/loadgate'
install_subdir('docs', install_dir: docs_dir, strip_directory: true)
install_data('CHANGELOG.md', 'LICENSE', install_dir: docs_dir)

# What the install tests need built.
installed_targets = []

subdir('data')
subdir('src/engine')
subdir('src/cli')
installed_targets += cli
if get_option('app')
  subdir('ui')
  subdir('src/app')
  installed_targets += app
endif
subdir('data/man')
subdir('po')
if get_option('tests')
  subdir('tests')
endif
