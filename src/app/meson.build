app_deps = [
  engine_dep,
  dependency('gtk4', version: '>= 4.8'),
  dependency('libadwaita-1', version: '>= 1.2'),
  dependency('gtksourceview-5'),
  cc.find_library('m', required: false),
]
app_inc = include_directories('.')

# Each folder adds its files to app_sources and, for each LG_DEFINE_PAGE (NAME, ...), 'NAME' to
# app_pages.
app_sources = []
app_pages = []
foreach folder : ['core'] + window_folders
  subdir(folder)
endforeach

page_list = []
foreach page : app_pages
  page_list += 'PAGE (@0@)'.format(page)
endforeach
configure_file(
  output: 'lg-page-list.h',
  configuration: {'LG_FOR_EACH_PAGE(PAGE)': ' '.join(page_list)},
)

# Hidden, or a name that the engine also uses would take the place of the engine's own.
app_library = static_library('loadgate-app', app_sources, ui_resources,
  gnu_symbol_visibility: 'hidden',
  include_directories: app_inc,
  dependencies: app_deps,
)
app_dep = declare_dependency(
  link_whole: app_library,
  include_directories: app_inc,
  dependencies: app_deps,
)
# It cannot start without its schema, so building it alone must compile that too.
app = executable('loadgate', 'shell/main.c', compiled_schemas,
  dependencies: app_dep,
  install: true,
  install_rpath: engine_dir,
)
