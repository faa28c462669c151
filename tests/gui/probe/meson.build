probe = shared_module('probe', 'lg-probe.c', 'lg-probe-widgets.c',
  c_args: '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  dependencies: [dependency('gtk4-x11'), dependency('x11')],
)
