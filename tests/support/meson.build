support_dep = declare_dependency(
  link_with: static_library('test-support', 'lg-test-desk.c', 'lg-test-support.c', dependencies: engine_dep),
  include_directories: include_directories('.'),
)
