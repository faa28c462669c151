# Each folder adds {'FOLDER/test_NAME.py': 'SUITE'} to this dictionary.
gui_tests = {
  './test_shell.py': 'gui-check',
  './test_accessibility.py': 'gui-check',
  './test_appearance.py': 'gui-check',
  './test_preferences.py': 'gui-jobs',
  './test_grids.py': 'gui-jobs',
  './test_formats.py': 'gui-check',
  'stories/test_two_months.py': 'gui-stories',
  'stories/test_stopped_load.py': 'gui-stories',
  'stories/test_handing_over.py': 'gui-stories',
}
subdir('probe')
foreach folder : window_folders
  if import('fs').is_dir(folder)
    subdir(folder)
  endif
endforeach

gui_env = test_env + {
  'PYTHONPATH': meson.current_source_dir(),
  'LOADGATE_BUILD': meson.project_build_root(),
  'LOADGATE_HAS_API': soup_dep.found().to_string(),
}
foreach path, suite : gui_tests
  name = path.replace('pages/', '').replace('./test_', '').replace('/test_', '-')
  test(name.replace('.py', '').replace('_', '-'), python,
    args: files(path),
    suite: ['gui', suite],
    env: gui_env,
    depends: [app, compiled_schemas, probe],
    timeout: 400,
  )
endforeach
