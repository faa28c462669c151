probe = shared_module('probe', 'lg-probe.c', 'lg-probe-widgets.c',
  dependencies: [dependency('gtk4-x11'), dependency('x11')],
)
