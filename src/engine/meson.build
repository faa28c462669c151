engine_inc = include_directories('.')
engine_public_deps = [
  dependency('gio-2.0', version: '>= 2.74'),
  dependency('json-glib-1.0'),
]
engine_private_deps = [
  dependency('sqlite3', version: '>= 3.40'),
  dependency('libpcre2-8'),
  dependency('libarchive'),
  dependency('zlib'),
  dependency('libxml-2.0'),
  dependency('libxxhash'),
  dependency('libzstd'),
  dependency('gmp'),
  dependency('libcrypto'),
  dependency('threads'),
  postgres_dep,
  odbc_dep,
  cc.find_library('m', required: false),
]

# In the order of their layers: a folder uses only those above it.
engine_sources = []
subdir('value')
subdir('model')
subdir('read')
subdir('rules')
subdir('store')
subdir('report')
subdir('job')
subdir('exchange')

engine_dir = get_option('prefix') / get_option('libdir') / 'loadgate'
engine = shared_library('loadgate-engine', engine_sources,
  include_directories: [config_inc, engine_inc],
  dependencies: engine_public_deps + engine_private_deps,
  link_args: cc.get_supported_link_arguments('-Wl,-Bsymbolic-functions'),
  install: true,
  install_dir: engine_dir,
)
engine_dep = declare_dependency(
  link_with: engine,
  include_directories: [config_inc, engine_inc],
  dependencies: engine_public_deps,
)
