support_dep = declare_dependency(
  link_with: static_library('test-support', 'lg-test-desk.c', 'lg-test-support.c', dependencies: engine_dep),
  sources: get_option('b_sanitize') == 'thread' ? files('lg-test-mutex.c') : [],
  include_directories: include_directories('.'),
)
